import { Duration } from 'aws-cdk-lib';
import type { Construct } from 'constructs';
import { allowSendingMail } from '../mail';
import { PortalFunction } from '../portal-function';
import type { Parts } from './parts';

/** Its own function: it calls addresses that users choose, so it holds no Starlink secret. */
export function addNotices(scope: Construct, parts: Parts): void {
  const notices = new PortalFunction(scope, 'notices', {
    backbone: parts.backbone,
    needs: ['main-table', 'telemetry-table:read', 'bus'],
    timeout: Duration.minutes(2),
  });
  allowSendingMail(notices, parts);
  // The next minute's run is the retry.
  notices.lambda.configureAsyncInvoke({ retryAttempts: 0, maxEventAge: Duration.minutes(1) });
  parts.background.schedule('notices', Duration.minutes(1), notices);

  if (parts.settings.sesSender) {
    parts.api.mainFunction.lambda.addEnvironment('HAS_MAIL_SENDER', 'true');
  }
}

import { Duration } from 'aws-cdk-lib';
import { Rule } from 'aws-cdk-lib/aws-events';
import { LambdaFunction } from 'aws-cdk-lib/aws-events-targets';
import type { Construct } from 'constructs';
import { EVENT_SOURCE } from '#shared/realtime/topics';
import { PortalFunction } from '../portal-function';
import type { Parts } from './parts';

/** Its own function, so that slow receivers delay nothing else. It holds no Starlink secret. */
export function addWebhooks(scope: Construct, { backbone, background }: Parts): void {
  const webhooks = new PortalFunction(scope, 'webhooks', {
    backbone,
    needs: ['main-table', 'bus'],
    timeout: Duration.seconds(90),
  });
  // The next minute's run is the retry.
  webhooks.lambda.configureAsyncInvoke({ retryAttempts: 0, maxEventAge: Duration.minutes(1) });
  background.schedule('webhooks', Duration.minutes(1), webhooks);
  new Rule(scope, 'WebhooksDue', {
    eventBus: backbone.bus,
    eventPattern: { source: [EVENT_SOURCE], detailType: ['webhooks.due'] },
    targets: [new LambdaFunction(webhooks.lambda)],
  });
}

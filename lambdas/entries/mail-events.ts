import type { EventBridgeEvent } from 'aws-lambda';
import { recordMailEvent } from '../invoice-mail/mail-events';
import { lambdaHandler } from '../platform/handler';

export const handler = lambdaHandler((event: EventBridgeEvent<string, unknown>) =>
  recordMailEvent(event.detail),
);

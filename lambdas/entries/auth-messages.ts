import type { CustomMessageTriggerEvent } from 'aws-lambda';
import { withMessage } from '../auth/messages';
import { lambdaHandler } from '../platform/handler';

export const handler = lambdaHandler(async (event: CustomMessageTriggerEvent) =>
  withMessage(event),
);

import type { SQSEvent } from 'aws-lambda';
import { lambdaHandler } from '../platform/handler';
import { processQueueBatch } from '../platform/queue-batch';
import { receiveMessage } from '../requests/queue-intake';
import { wakeDispatcher } from '../requests/wake-dispatcher';

export const handler = lambdaHandler(async (event: SQSEvent) => {
  const failures = await processQueueBatch(event, receiveMessage);
  await wakeDispatcher();
  return failures;
});

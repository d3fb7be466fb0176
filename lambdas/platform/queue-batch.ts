import { BatchProcessor, EventType, processPartialResponse } from '@aws-lambda-powertools/batch';
import type { SQSEvent, SQSRecord } from 'aws-lambda';
import { log } from './log';

/** Handles each message apart, so that only those that failed are delivered again. */
export function processQueueBatch(event: SQSEvent, handle: (record: SQSRecord) => Promise<void>) {
  const logged = (record: SQSRecord) =>
    Promise.resolve(record)
      .then(handle)
      .catch((error: unknown) => {
        log.error('A message failed', { messageId: record.messageId, error });
        throw error;
      });
  return processPartialResponse(event, logged, new BatchProcessor(EventType.SQS), {
    throwOnFullBatchFailure: false,
  });
}

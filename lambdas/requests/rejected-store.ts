import { rejectedMessageSchema, type RejectedMessage } from '#shared/requests/contracts';
import type { RequestType } from '#shared/requests/messages';
import { toIso } from '#shared/time/durations';
import { commit, succeeds } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';
import { IS_NEW } from '../platform/tables';
import { outboxWrite } from './outbox-store';
import { countWrite } from './request-counts';

const rejectedMessages = defineEntity({
  name: 'Rejected queue message',
  pk: 'REJECTED_MESSAGES',
  sk: '{sentAt}#{messageId}',
  schema: rejectedMessageSchema,
  bound: 'Its body is cut to 16 KB',
});

/** Keeps a message and tells its sender, once however often it is delivered. */
export async function keepRejectedMessage(message: RejectedMessage, type: RequestType | null) {
  const { messageId, requestId, reason } = message;
  await succeeds(
    commit([
      rejectedMessages.toPut(message, { condition: IS_NEW }),
      countWrite('rejected'),
      outboxWrite({
        outcomeId: messageId,
        requestId,
        messageId,
        type,
        status: 'rejected',
        serviceLineNumber: null,
        reason,
        failedStep: null,
        accountNumber: null,
        at: toIso(Date.now()),
      }),
    ]),
  );
}

export function newestRejectedMessages(limit: number): Promise<RejectedMessage[]> {
  return rejectedMessages.query({}, { descending: true, limit });
}

import { rejectedMessageSchema, type RejectedMessage } from '#shared/requests/contracts';
import type { RequestType } from '#shared/requests/messages';
import { toIso } from '#shared/time/durations';
import { commit, succeeds } from '../platform/dynamo';
import { IS_NEW, mainTable } from '../platform/tables';
import { outboxWrite } from './outbox-store';
import { countWrite } from './request-counts';

const pk = 'REJECTED_MESSAGES';

/** Keeps a message and tells its sender, once however often it is delivered. */
export async function keepRejectedMessage(message: RejectedMessage, type: RequestType | null) {
  const { messageId, requestId, reason, sentAt } = message;
  await succeeds(
    commit([
      mainTable.toPut({ pk, sk: `${sentAt}#${messageId}`, ...message }, { condition: IS_NEW }),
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
  return mainTable.query({ pk, descending: true, limit }, rejectedMessageSchema);
}

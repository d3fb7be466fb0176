import * as z from 'zod';
import { outcomeSchema, type Outcome } from '#shared/requests/messages';
import { eventWrite } from '../events/outbox';
import { commit, succeeds, type Write } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';
import { EXISTS } from '../platform/tables';

/** Its reason can speak of the reseller's billing, so an outcome belongs to no client. */
export function outboxWrite(outcome: Outcome): Write {
  const { requestId, outcomeId, status, at } = outcome;
  const subject =
    requestId && status !== 'rejected'
      ? { type: 'request' as const, id: requestId }
      : { type: 'message' as const, id: outcomeId };
  return eventWrite({ type: 'request.outcome', at, subject, clientId: null, data: outcome });
}

const unsentOutcomes = defineEntity({
  name: 'Request outcome that the first release left unsent',
  pk: 'REQUEST_OUTBOX',
  sk: '{position}',
  schema: z.object({ position: z.string(), outcome: outcomeSchema }),
  onlyInKey: ['position'],
  bound: 'One outcome',
});

/** Not a migration: the first release's functions go on writing these until they are replaced. */
export async function adoptUnsentOutcomes(until: number): Promise<void> {
  for await (const row of unsentOutcomes.rows({})) {
    if (Date.now() > until) return;
    const removal = unsentOutcomes.toDelete(row, { condition: EXISTS });
    await succeeds(commit([removal, outboxWrite(row.outcome)]));
  }
}

import * as z from 'zod';
import { outcomeSchema, type Outcome } from '#shared/requests/messages';
import { MINUTE } from '#shared/time/durations';
import { succeeds, type Write } from '../platform/dynamo';
import { mainTable } from '../platform/tables';

const pk = 'REQUEST_OUTBOX';

const rowSchema = z.object({ sk: z.string(), outcome: outcomeSchema, claimedUntil: z.number() });

/** Commits with the change that it reports, so a crash between the two cannot lose it. */
export function outboxWrite(outcome: Outcome): Write {
  const sk = `${outcome.at}#${outcome.outcomeId}`;
  return mainTable.toPut({ pk, sk, outcome, claimedUntil: 0 });
}

/** Hands over each unsent outcome, oldest first. One whose sending fails is due again in a minute. */
export async function drainOutbox(send: (outcome: Outcome) => Promise<void>, until: number) {
  for await (const { sk, outcome, claimedUntil } of mainTable.rows({ pk }, rowSchema)) {
    const now = Date.now();
    if (now > until) return;
    const claim = () =>
      mainTable.update({ pk, sk }, 'SET #claimedUntil = :until', {
        condition: '#claimedUntil < :now',
        values: { now, until: now + MINUTE },
      });
    if (claimedUntil >= now || !(await succeeds(claim()))) continue;
    await send(outcome);
    await mainTable.delete({ pk, sk });
  }
}

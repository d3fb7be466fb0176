import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { DAY, SECOND } from '#shared/time/durations';
import { succeeds } from '../platform/dynamo';
import { log } from '../platform/log';
import { numberSetting } from '../platform/settings';
import { IS_NEW, mainTable, ttlAt } from '../platform/tables';
import { failedWith, StarlinkError } from './errors';

const POLLS = 3;

const intentSchema = z.object({
  startedAt: z.number(),
  baseline: z.unknown().optional(),
  /** Set once the purchase is known to have happened. */
  outcome: z.string().optional(),
});

interface Purchase {
  /** Names this one purchase. Every attempt at it must give the same key. */
  key: string;
  /** What the effect is compared with, such as a count before. The first attempt's is kept. */
  baseline?: unknown;
  /** Resolves to text that later attempts get too, such as a new line's number. */
  send(): Promise<string>;
  /** Looks at Starlink for the purchase, and resolves to what `send` would have, or null. */
  findEffect(baseline: unknown): Promise<string | null>;
}

function keyOf(key: string) {
  return { pk: `INTENT#${key}`, sk: 'INTENT' };
}

export function findIntent(key: string) {
  return mainTable.get(keyOf(key), intentSchema);
}

async function pollForEffect({ findEffect }: Purchase, baseline: unknown): Promise<string> {
  for (let poll = 0; poll < POLLS; poll++) {
    await sleep(poll * numberSetting('STARLINK_BACKOFF_MS', SECOND));
    const outcome = await findEffect(baseline).catch((error: unknown) => {
      if (!(error instanceof StarlinkError)) throw error;
      return null;
    });
    if (outcome !== null) return outcome;
  }
  throw new StarlinkError(
    'unknown_outcome',
    'Starlink did not confirm this, and it may have been charged, so it was not sent again. An admin must check the Starlink account.',
  );
}

/**
 * Sends a call that spends money at most once, as Starlink has no idempotency keys. The intent is
 * recorded first. Whoever finds one without an outcome only looks for its effect, and throws
 * `unknown_outcome` if none shows; calling again looks again.
 */
export async function spendOnce(purchase: Purchase): Promise<string> {
  const key = keyOf(purchase.key);
  const holder = randomUUID();
  const { baseline } = purchase;
  const intent = {
    ...key,
    holder,
    baseline,
    startedAt: Date.now(),
    ttl: ttlAt(Date.now() + 400 * DAY),
  };
  const isFirst = await succeeds(
    mainTable.put(intent, { condition: `${IS_NEW} OR #holder = :holder`, values: { holder } }),
  );

  let outcome: string;
  if (isFirst) {
    outcome = await purchase.send().catch(async (error: unknown) => {
      if (!failedWith(error, 'refused', 'rate_limited', 'credentials', 'unavailable')) {
        return pollForEffect(purchase, baseline);
      }
      // Starlink said no, or the call never left, so another attempt is safe. The condition
      // keeps a delete that the SDK repeats from removing that attempt's intent.
      await succeeds(mainTable.delete(key, { condition: '#holder = :holder', values: { holder } }));
      throw error;
    });
  } else {
    const earlier = await findIntent(purchase.key);
    if (!earlier) return spendOnce(purchase);
    if (earlier.outcome !== undefined) return earlier.outcome;
    outcome = await pollForEffect(purchase, earlier.baseline);
  }
  // Reported as failed, it would be bought again. Without its outcome, a repeat finds its effect.
  await mainTable
    .update(key, 'SET #outcome = :outcome, #startedAt = if_not_exists(#startedAt, :now)', {
      values: { outcome, now: Date.now() },
    })
    .catch((error: unknown) => log.error('The outcome of a purchase was not saved', { error }));
  return outcome;
}

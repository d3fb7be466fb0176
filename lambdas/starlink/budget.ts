import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { DAY, SECOND } from '#shared/time/durations';
import { defineEntity } from '../platform/entity';
import { numberSetting } from '../platform/settings';
import { ttlAt } from '../platform/tables';
import { StarlinkError } from './errors';

export type Priority = 'background' | 'interactive' | 'telemetry';

/** Background work stops first, which keeps room for a person's click and for telemetry. */
const SHARE: Record<Priority, number> = { background: 0.7, interactive: 0.95, telemetry: 1 };

const USER_CALLS_PER_MINUTE = 90;

const BUCKET_MS = 10 * SECOND;
/** The current bucket and six before it cover any minute, however Starlink draws its window. */
const BUCKETS = 7;

export function callsPerMinute(): number {
  return numberSetting('STARLINK_CALLS_PER_MINUTE', 200);
}

const budgets = defineEntity({
  name: 'Starlink calls in the last minute',
  pk: 'BUDGET#{name}',
  sk: 'BUDGET',
  schema: z.looseObject({ ttl: z.number() }),
  expiry: { after: 'a day without calls', at: ({ ttl }) => ttl * SECOND },
  bound: `${BUCKETS} counters`,
});

function tally(item: Record<string, unknown>, currentBucket: number) {
  const expired: string[] = [];
  let used = 0;
  for (const [field, calls] of Object.entries(item)) {
    if (!/^b\d+$/.test(field)) continue;
    if (Number(field.slice(1)) > currentBucket - BUCKETS) used += Number(calls);
    else expired.push(`#${field}`);
  }
  return { used, expired };
}

export async function callsInLastMinute(accountNumber: string): Promise<number> {
  const item = await budgets.get({ name: accountNumber });
  return tally(item ?? {}, Math.floor(Date.now() / BUCKET_MS)).used;
}

/** Counts one call in a sliding window, unless that would pass the limit. */
async function take(name: string, limit: number): Promise<boolean> {
  const current = Math.floor(Date.now() / BUCKET_MS);
  // Dropping the buckets that have just expired spares a steady caller a second write.
  const lapsed = [0, 1, 2].map((ago) => `#b${current - BUCKETS - ago}`).join(', ');
  const add = (calls: number) =>
    budgets.update({ name }, `SET #ttl = :ttl ADD #b${current} :calls REMOVE ${lapsed}`, {
      values: { calls, ttl: ttlAt(Date.now() + DAY) },
    });

  const { used, expired } = tally(await add(1), current);
  if (expired.length > 0) await budgets.update({ name }, `REMOVE ${expired.join(', ')}`);
  if (used > limit) await add(-1);
  return used <= limit;
}

interface Spender {
  accountNumber: string;
  priority: Priority;
  userId?: string;
}

/** Takes one call from the budget that all functions share, waiting for room until `waitUntil`. */
export async function spendBudget(spender: Spender, waitUntil: number): Promise<void> {
  if (spender.userId && !(await take(`user#${spender.userId}`, USER_CALLS_PER_MINUTE))) {
    const message = 'You have made many Starlink requests. Please wait a minute and try again.';
    throw new StarlinkError('rate_limited', message);
  }
  const limit = Math.floor(callsPerMinute() * SHARE[spender.priority]);
  while (!(await take(spender.accountNumber, limit))) {
    const wait = BUCKET_MS - (Date.now() % BUCKET_MS);
    if (Date.now() + wait > waitUntil) {
      const message = "This minute's Starlink requests are used up. Please try again shortly.";
      throw new StarlinkError('rate_limited', message);
    }
    await sleep(wait);
  }
}

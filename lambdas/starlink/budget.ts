import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { DAY, SECOND } from '#shared/time/durations';
import { defineEntity } from '../platform/entity';
import { recordMetric } from '../platform/log';
import { numberSetting } from '../platform/settings';
import { ttlAt } from '../platform/tables';
import { OverBudget } from './errors';
import { accountLimit, callerLimit, clientLimits, type Limit, type Spender } from './limits';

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

function sumBuckets(item: Record<string, unknown>, currentBucket: number) {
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
  return sumBuckets(item ?? {}, Math.floor(Date.now() / BUCKET_MS)).used;
}

function count(name: string, bucket: number, calls: number) {
  // Dropping the buckets that have just expired spares a steady caller a second write.
  const lapsed = [0, 1, 2].map((ago) => `#b${bucket - BUCKETS - ago}`).join(', ');
  return budgets.update({ name }, `SET #ttl = :ttl ADD #b${bucket} :calls REMOVE ${lapsed}`, {
    values: { calls, ttl: ttlAt(Date.now() + DAY) },
  });
}

/** Counts one call against every limit, or against none. Resolves to the first that is full. */
async function take(limits: Limit[]): Promise<Limit | null> {
  const bucket = Math.floor(Date.now() / BUCKET_MS);
  for (const [position, limit] of limits.entries()) {
    const { name } = limit;
    const { used, expired } = sumBuckets(await count(name, bucket, 1), bucket);
    if (expired.length > 0) await budgets.update({ name }, `REMOVE ${expired.join(', ')}`);
    if (used <= limit.callsPerMinute) continue;
    const counted = limits.slice(0, position + 1);
    await Promise.all(counted.map((each) => count(each.name, bucket, -1)));
    return limit;
  }
  return null;
}

function turnAway({ priority }: Spender, limit: Limit): never {
  // A job that meets the limit only pauses, which is no cause for alarm.
  if (priority === 'interactive') recordMetric('CallsTurnedAway');
  throw new OverBudget(limit.refusal);
}

/** Takes one call from the budget that all functions share, waiting for room until `waitUntil`. */
export async function spendBudget(spender: Spender, waitUntil: number): Promise<void> {
  const own = callerLimit(spender);
  if (own && (await take([own]))) turnAway(spender, own);

  const account = accountLimit(spender, callsPerMinute());
  const limits = [...clientLimits(spender, callsPerMinute()), account];
  for (let full = await take(limits); full; full = await take(limits)) {
    const wait = BUCKET_MS - (Date.now() % BUCKET_MS);
    // Left waiting, a client's loop would hold functions that everyone else needs.
    const mayWait = full === account || spender.priority !== 'interactive';
    if (!mayWait || Date.now() + wait > waitUntil) turnAway(spender, full);
    await sleep(wait);
  }
}

import { createHash, randomUUID } from 'node:crypto';
import * as z from 'zod';
import { adviceSchema, appliedSchema, type Advice, type Applied } from '#shared/adviser/contracts';
import { HOUR } from '#shared/time/durations';
import type { Line } from '../lines/line';
import { loadFleet } from '../lines/read-model';
import { Cache } from '../platform/cache';
import { defineEntity } from '../platform/entity';
import { bytesSchema, packJson, unpackJson } from '../platform/packed-json';
import { isInService } from '../starlink/fleet-resources';
import { shardOf } from '../usage/usage-store';

const shards = defineEntity({
  name: 'Plan advice for 32 lines',
  pk: 'PLAN_ADVICE',
  sk: 'SHARD#{accountNumber}#{shard}',
  schema: z.object({ cycleEnd: z.number(), packed: bytesSchema }),
  bound: 'Two setups and six cycles for each of 32 lines, compressed',
});

const stamps = defineEntity({
  name: 'Stamp of the last change to plan advice',
  pk: 'PLAN_ADVICE',
  sk: 'STAMP',
  schema: z.object({ stamp: z.string() }),
  bound: 'One random id',
});

const applications = defineEntity({
  name: 'Plan advice that was applied',
  pk: 'APPLIED_ADVICE',
  sk: '{serviceLineNumber}#{effectiveAt}',
  schema: appliedSchema,
  bound: 'Two setups',
});

/** `cycleEnd` is the first bill date among the lines, at which their evidence is out of date. */
export function saveAdvice(
  key: { accountNumber: string; shard: number },
  advice: Advice[],
  cycleEnd: number,
) {
  return shards.put({ ...key, cycleEnd, packed: packJson(advice) });
}

export function renewAdviceStamp(): Promise<void> {
  return stamps.put({ stamp: randomUUID() });
}

export function saveApplied(applied: Applied): Promise<void> {
  return applications.put(applied);
}

const cache = new Cache<{ shards: { cycleEnd: number; advice: Advice[] }[]; applied: Applied[] }>(
  HOUR,
);

async function loadStored() {
  const load = async () => ({
    shards: (await shards.query({})).map(({ cycleEnd, packed }) => ({
      cycleEnd,
      advice: unpackJson(packed, z.array(adviceSchema)),
    })),
    applied: await applications.query({}),
  });
  return cache.get('all', load, (await stamps.get({}))?.stamp);
}

export async function listApplied(): Promise<Applied[]> {
  return (await loadStored()).applied;
}

export function canChangePlan(line: Line): boolean {
  return isInService(line) && !line.delayedProductId && !line.suspension;
}

/** Whether the line is still as it was when the advice was worked out. */
export function stillHolds({ clientId, current }: Advice, line: Line | undefined): boolean {
  return line?.clientId === clientId && line.productId === current.productId && canChangePlan(line);
}

/** One line's advice, if the line is still as it was when it was worked out. */
export async function findOpenAdvice(line: Line): Promise<Advice | null> {
  const { accountNumber, serviceLineNumber } = line;
  const shard = await shards.get({ accountNumber, shard: shardOf(line) });
  if (!shard || shard.cycleEnd <= Date.now()) return null;
  const advice = unpackJson(shard.packed, z.array(adviceSchema)).find(
    (each) => each.serviceLineNumber === serviceLineNumber,
  );
  return advice && stillHolds(advice, line) ? advice : null;
}

/** The advice that can be applied, and an edition that changes with it. */
export async function loadOpenAdvice() {
  const [stored, { linesByNumber }] = await Promise.all([loadStored(), loadFleet()]);
  const now = Date.now();
  const pending = stored.applied.filter(({ effectiveAt }) => Date.parse(effectiveAt) > now);
  const taken = new Set(pending.map((each) => each.serviceLineNumber));
  const advice = stored.shards
    .flatMap((shard) => (shard.cycleEnd > now ? shard.advice : []))
    .filter(({ serviceLineNumber }) => !taken.has(serviceLineNumber))
    .filter((each) => stillHolds(each, linesByNumber.get(each.serviceLineNumber)));
  const terms = advice.map((each) => [each.serviceLineNumber, each.advised.label, each.saving]);
  const edition = createHash('sha256').update(JSON.stringify(terms)).digest('hex').slice(0, 24);
  return { advice, edition };
}

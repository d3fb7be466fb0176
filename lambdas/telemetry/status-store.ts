import * as z from 'zod';
import type { Coverage, Sighting } from '#shared/fleet/status';
import { MINUTE, SECOND } from '#shared/time/durations';
import { Cache } from '../platform/cache';
import { succeeds } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';
import { bytesSchema } from '../platform/packed-json';
import { IS_NEW, telemetryTable } from '../platform/tables';
import { integerReader, packIntegers } from './varints';

/** Every device's newest reading time and alerts, in one small item per account. */
export interface StatusVector extends Coverage {
  version: number;
  /** The newest row so far. During a backlog it is ahead of `readThrough`. */
  newestAt: number;
  /** How far the stream must be read before `resumedAfter` is cleared. */
  settledAt: number;
  /** By line index, then slot. */
  sightings: ((Sighting | undefined)[] | undefined)[];
}

const itemSchema = z.object({
  version: z.int(),
  readThrough: z.number(),
  resumedAfter: z.number().nullable(),
  silence: z.enum(['confirmed', 'unexplained']).optional(),
  newestAt: z.number(),
  settledAt: z.number(),
  alertSets: z.array(z.string()),
  sightings: bytesSchema,
});

const vectorItem = {
  table: telemetryTable,
  pk: 'STATUS#{accountNumber}' as const,
  schema: itemSchema,
  bound: 'At most about 4 bytes for each device that is on a line, so 100,000 devices an account',
};

const vectors = defineEntity({ ...vectorItem, name: "Every device's status", sk: 'VECTOR' });

/** A copy that no reader sees, for the next collector if this one dies before it saves. */
const stagedVectors = defineEntity({ ...vectorItem, name: 'Staged statuses', sk: 'STAGED_VECTOR' });

const NEVER = -1;

/** Times are stored as ages, which are small, and alerts as numbers into a list of their sets. */
function encode(sightings: StatusVector['sightings']) {
  const slotCounts: number[] = [];
  const seconds: number[] = [];
  const alertNumbers: number[] = [];
  const alertSets = new Map([['', 0]]);
  const numberOf = (set: string) => {
    if (!alertSets.has(set)) alertSets.set(set, alertSets.size);
    return alertSets.get(set) ?? 0;
  };
  for (const slots of sightings) {
    slotCounts.push(slots?.length ?? 0);
    for (const sighting of slots ?? []) {
      seconds.push(sighting ? Math.floor(sighting.at / SECOND) : NEVER);
      if (sighting) alertNumbers.push(sighting.alerts.length && numberOf(sighting.alerts.join()));
    }
  }
  const newest = seconds.reduce((a, b) => Math.max(a, b), 0);
  const ages = seconds.map((second) => (second === NEVER ? 0 : newest - second + 1));
  const integers = [newest, slotCounts.length].concat(slotCounts, ages, alertNumbers);
  return { alertSets: [...alertSets.keys()], sightings: packIntegers(integers) };
}

function decode({ alertSets, sightings: packed, ...rest }: z.infer<typeof itemSchema>) {
  const next = integerReader(packed);
  const newest = next();
  const take = (count: number) => new Array<number>(count).fill(0).map(next);
  const ages = take(next()).map(take);
  const alerts = alertSets.map((set) => (set ? set.split(',') : []));
  const sightingOf = (age: number): Sighting | undefined =>
    age === 0 ? undefined : { at: (newest - age + 1) * SECOND, alerts: alerts[next()] ?? [] };
  return { ...rest, sightings: ages.map((slots) => slots.map(sightingOf)) };
}

const decoded = new Cache<StatusVector>(10 * MINUTE);

/** For showing. It may be a second old, and is shared: do not change it. */
export async function readStatusVector(accountNumber: string): Promise<StatusVector | null> {
  const item = await vectors.get({ accountNumber }, { eventual: true });
  return item && decoded.get(accountNumber, () => decode(item), item.version);
}

/** For the collector: the latest, and its own to change. */
export async function checkOutStatusVector(accountNumber: string): Promise<StatusVector | null> {
  const item = await vectors.get({ accountNumber });
  return item && decode(item);
}

export function saveStatusVector(accountNumber: string, vector: StatusVector): Promise<void> {
  return vectors.put(
    { accountNumber, ...vector, ...encode(vector.sightings) },
    { condition: `${IS_NEW} OR #version <= :version`, values: { version: vector.version } },
  );
}

export function stageStatusVector(accountNumber: string, vector: StatusVector): Promise<void> {
  return stagedVectors.put({ accountNumber, ...vector, ...encode(vector.sightings) });
}

export function dropStagedVector(accountNumber: string): Promise<void> {
  return stagedVectors.delete({ accountNumber });
}

/** Statuses are saved after their readings, so `unsaved` is told of a span that may lack some. */
export async function saveStagedVector(
  accountNumber: string,
  unsaved: (span: { from: number; to: number }) => Promise<void>,
): Promise<void> {
  const item = await stagedVectors.get({ accountNumber });
  if (!item) return;
  const saved = await vectors.get({ accountNumber });
  if ((saved?.version ?? 0) < item.version) {
    await unsaved({ from: saved?.readThrough ?? 0, to: item.newestAt });
  }
  await succeeds(saveStatusVector(accountNumber, decode(item)));
  await dropStagedVector(accountNumber);
}

import * as z from 'zod';
import type { Coverage, Sighting } from '#shared/fleet/status';
import { SECOND } from '#shared/time/durations';
import { succeeds } from '../platform/dynamo';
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
  newestAt: z.number(),
  settledAt: z.number(),
  alertSets: z.array(z.string()),
  sightings: bytesSchema,
});

function keyOf(accountNumber: string) {
  return { pk: `STATUS#${accountNumber}`, sk: 'VECTOR' };
}

/** Times are stored as ages, which are small, and alerts as numbers into a list of their sets. */
function encode(sightings: StatusVector['sightings']) {
  const lines = Array.from(sightings, (slots) => Array.from(slots ?? []));
  const all = lines.flat();
  const seen = all.filter((sighting) => sighting !== undefined);
  const secondOf = (sighting: Sighting) => Math.floor(sighting.at / SECOND);
  const newest = seen.reduce((latest, sighting) => Math.max(latest, secondOf(sighting)), 0);
  const alertSets = new Map<string, number>();
  const alertNumbers = seen.map((sighting) => {
    const set = sighting.alerts.join(',');
    if (!alertSets.has(set)) alertSets.set(set, alertSets.size);
    return alertSets.get(set) ?? 0;
  });
  const integers = [
    [newest, lines.length],
    lines.map((slots) => slots.length),
    all.map((sighting) => (sighting ? newest - secondOf(sighting) + 1 : 0)),
    alertNumbers,
  ];
  return { alertSets: [...alertSets.keys()], sightings: packIntegers(integers.flat()) };
}

function decode({ alertSets, sightings: packed, ...rest }: z.infer<typeof itemSchema>) {
  const next = integerReader(packed);
  const newest = next();
  const slotCounts = Array.from({ length: next() }, next);
  const ages = slotCounts.map((length) => Array.from({ length }, next));
  const alerts = alertSets.map((set) => (set ? set.split(',') : []));
  const sightingOf = (age: number): Sighting | undefined =>
    age === 0 ? undefined : { at: (newest - age + 1) * SECOND, alerts: alerts[next()] ?? [] };
  return { ...rest, sightings: ages.map((slots) => slots.map(sightingOf)) };
}

const decoded = new Map<string, StatusVector>();

/** For showing. It may be a second old, and is shared: do not change it. */
export async function readStatusVector(accountNumber: string): Promise<StatusVector | null> {
  const item = await telemetryTable.get(keyOf(accountNumber), itemSchema, { eventual: true });
  if (!item) return null;
  const cached = decoded.get(accountNumber);
  const vector = cached?.version === item.version ? cached : decode(item);
  decoded.set(accountNumber, vector);
  return vector;
}

/** For the collector: the latest, and its own to change. */
export async function checkOutStatusVector(accountNumber: string): Promise<StatusVector | null> {
  const item = await telemetryTable.get(keyOf(accountNumber), itemSchema);
  return item && decode(item);
}

export function saveStatusVector(accountNumber: string, vector: StatusVector): Promise<void> {
  return telemetryTable.put(
    { ...keyOf(accountNumber), ...vector, ...encode(vector.sightings) },
    { condition: `${IS_NEW} OR #version <= :version`, values: { version: vector.version } },
  );
}

function stagedKey(accountNumber: string) {
  return { ...keyOf(accountNumber), sk: 'STAGED_VECTOR' };
}

/** A copy that no reader sees, for the next collector if this one dies before it saves. */
export function stageStatusVector(accountNumber: string, vector: StatusVector): Promise<void> {
  return telemetryTable.put({
    ...stagedKey(accountNumber),
    ...vector,
    ...encode(vector.sightings),
  });
}

export function dropStagedVector(accountNumber: string): Promise<void> {
  return telemetryTable.delete(stagedKey(accountNumber));
}

export async function saveStagedVector(accountNumber: string): Promise<void> {
  const item = await telemetryTable.get(stagedKey(accountNumber), itemSchema);
  if (!item) return;
  await succeeds(saveStatusVector(accountNumber, decode(item)));
  await dropStagedVector(accountNumber);
}

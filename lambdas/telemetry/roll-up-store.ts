import * as z from 'zod';
import { floorTo } from '#shared/telemetry/ranges';
import { DAY, HOUR, MINUTE, toIso } from '#shared/time/durations';
import type { Line } from '../lines/line';
import { succeeds } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';
import { bytesSchema } from '../platform/packed-json';
import { IS_NEW, telemetryTable } from '../platform/tables';
import type { Reading } from './block-codec';
import { decodeCells, encodeCells, widen, type Cell } from './cells';

/** An item holds what arrived for a line in one period, so a late row adds and never overwrites. */
export const LEVELS = {
  hour: { periodMs: HOUR, cellMs: 5 * MINUTE, retention: 35 * DAY },
  day: { periodMs: DAY, cellMs: HOUR, retention: 397 * DAY },
};
export type Level = keyof typeof LEVELS;

type LineRef = Pick<Line, 'accountNumber' | 'index'>;

function defineRollUps<const Name extends Level>(level: Name, name: string, bound: string) {
  const { periodMs, retention } = LEVELS[level];
  return defineEntity({
    name,
    table: telemetryTable,
    pk: 'ROLLUP#{accountNumber}#{index}',
    sk: `${level}#{startIso}#{source}`,
    schema: z.object({ start: z.number(), cells: bytesSchema }),
    expiry: { after: `${retention / DAY} days`, at: ({ start }) => start + periodMs + retention },
    bound,
  });
}

const rollUps = {
  hour: defineRollUps(
    'hour',
    "Hour of a line's telemetry",
    "12 cells for each of the line's terminals, and 96 more after a backlog of Starlink's 8 hours",
  ),
  day: defineRollUps(
    'day',
    "Day of a line's telemetry",
    "24 cells for each of the line's terminals, and 8 more after a backlog of Starlink's 8 hours",
  ),
};

export interface RollUp {
  line: LineRef;
  start: number;
  cells: Cell[];
}

/** Saving the same line, period and `source` again replaces the item. */
export function saveRollUps(level: Level, all: RollUp[], source = 'stream'): Promise<void> {
  const rows = all.map(({ line, start, cells }) => ({
    accountNumber: line.accountNumber,
    index: line.index,
    startIso: toIso(start),
    source,
    start,
    cells: encodeCells(widen(cells, LEVELS[level].cellMs)),
  }));
  return rollUps[level].putAll(rows);
}

/** The items of the periods from the one that holds `from` until `to`, which is excluded. */
export async function readRollUps(
  line: LineRef,
  level: Level,
  { from, to, eventual }: { from: number; to: number; eventual?: boolean },
) {
  const first = floorTo(from, LEVELS[level].periodMs);
  if (first >= to) return [];
  const between: [string, string] = [`${level}#${toIso(first)}`, `${level}#${toIso(to)}`];
  const rows = await rollUps[level].query(line, { between, eventual });
  return rows.map(({ start, cells }) => ({ start, cells: decodeCells(cells) }));
}

const lastReadingSchema = z.object({
  slot: z.int(),
  at: z.number(),
  values: z.array(z.number().nullable()),
});
export type LastReading = z.infer<typeof lastReadingSchema>;

/** A silent device's last reading, kept for good, as its block is not. */
const lastReadings = defineEntity({
  name: "Silent device's last reading",
  table: telemetryTable,
  pk: 'ROLLUP#{accountNumber}#{index}',
  sk: 'last#{slot}',
  schema: lastReadingSchema,
  bound: 'One reading',
});

/** Of several readings of one device, the last in the list is kept. */
export function saveLastReadings(accountNumber: string, readings: Reading[]): Promise<void> {
  const byDevice = new Map(readings.map((each) => [`${each.lineIndex}:${each.slot}`, each]));
  const rows = [...byDevice.values()].map(({ lineIndex, slot, at, values }) => ({
    accountNumber,
    index: lineIndex,
    slot,
    at,
    values,
  }));
  return lastReadings.putAll(rows);
}

export function readLastReadings({ accountNumber, index }: LineRef): Promise<LastReading[]> {
  return lastReadings.query({ accountNumber, index }, { eventual: true });
}

/** For each level, the arrival time up to which every line's items are written. */
const watermarksSchema = z.object({ hour: z.number(), day: z.number() });
export type Watermarks = z.infer<typeof watermarksSchema>;

const watermarks = defineEntity({
  name: 'Roll-up watermarks',
  table: telemetryTable,
  pk: 'STATUS#{accountNumber}',
  sk: 'WATERMARKS',
  schema: watermarksSchema,
  bound: 'Two times',
});

export function findWatermarks(accountNumber: string): Promise<Watermarks | null> {
  return watermarks.get({ accountNumber });
}

/** A new account's start now: nothing can have arrived for it before. */
export async function ensureWatermarks(accountNumber: string): Promise<Watermarks> {
  const stored = await findWatermarks(accountNumber);
  if (stored) return stored;
  const now = Date.now();
  const marks = { hour: floorTo(now, HOUR), day: floorTo(now, DAY) };
  const put = watermarks.put({ accountNumber, ...marks }, { condition: IS_NEW });
  return (await succeeds(put)) ? marks : ensureWatermarks(accountNumber);
}

export async function advanceWatermark(accountNumber: string, level: Level, through: number) {
  const guard = { condition: `#${level} < :through`, values: { through } };
  await succeeds(watermarks.set({ accountNumber }, { [level]: through }, guard));
}

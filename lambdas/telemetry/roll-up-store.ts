import * as z from 'zod';
import { floorTo } from '#shared/telemetry/ranges';
import { DAY, HOUR, MINUTE, toIso } from '#shared/time/durations';
import type { Line } from '../lines/line';
import { succeeds } from '../platform/dynamo';
import { bytesSchema } from '../platform/packed-json';
import { IS_NEW, telemetryTable, ttlAt } from '../platform/tables';
import type { Reading } from './block-codec';
import { decodeCells, encodeCells, widen, type Cell } from './cells';

/** An item holds what arrived for a line in one period, so a late row adds and never overwrites. */
export const LEVELS = {
  hour: { periodMs: HOUR, cellMs: 5 * MINUTE, retention: 35 * DAY },
  day: { periodMs: DAY, cellMs: HOUR, retention: 397 * DAY },
};
export type Level = keyof typeof LEVELS;

type LineRef = Pick<Line, 'accountNumber' | 'index'>;

function partitionOf({ accountNumber, index }: LineRef): string {
  return `ROLLUP#${accountNumber}#${index}`;
}

/** Writing the same line, period and `source` again replaces the item. */
export function rollUpItem(
  line: LineRef,
  level: Level,
  start: number,
  cells: Cell[],
  source = 'stream',
) {
  const { periodMs, cellMs, retention } = LEVELS[level];
  return {
    pk: partitionOf(line),
    sk: `${level}#${toIso(start)}#${source}`,
    start,
    cells: encodeCells(widen(cells, cellMs)),
    ttl: ttlAt(start + periodMs + retention),
  };
}

const rollUpSchema = z.object({ start: z.number(), cells: bytesSchema.transform(decodeCells) });

/** The items of the periods from the one that holds `from` until `to`, which is excluded. */
export async function readRollUps(
  line: LineRef,
  level: Level,
  { from, to, eventual }: { from: number; to: number; eventual?: boolean },
) {
  const first = floorTo(from, LEVELS[level].periodMs);
  if (first >= to) return [];
  const between: [string, string] = [`${level}#${toIso(first)}`, `${level}#${toIso(to)}`];
  return telemetryTable.query({ pk: partitionOf(line), between, eventual }, rollUpSchema);
}

const lastReadingSchema = z.object({
  slot: z.int(),
  at: z.number(),
  values: z.array(z.number().nullable()),
});
export type LastReading = z.infer<typeof lastReadingSchema>;

/** A silent device's last reading, kept for good, as its block is not. */
export function lastReadingItem(accountNumber: string, { lineIndex, slot, at, values }: Reading) {
  return {
    pk: partitionOf({ accountNumber, index: lineIndex }),
    sk: `last#${slot}`,
    slot,
    at,
    values,
  };
}

export function readLastReadings(line: LineRef): Promise<LastReading[]> {
  const query = { pk: partitionOf(line), prefix: 'last#', eventual: true };
  return telemetryTable.query(query, lastReadingSchema);
}

/** For each level, the arrival time up to which every line's items are written. */
const watermarksSchema = z.object({ hour: z.number(), day: z.number() });
export type Watermarks = z.infer<typeof watermarksSchema>;

function watermarksKey(accountNumber: string) {
  return { pk: `STATUS#${accountNumber}`, sk: 'WATERMARKS' };
}

export function findWatermarks(accountNumber: string): Promise<Watermarks | null> {
  return telemetryTable.get(watermarksKey(accountNumber), watermarksSchema);
}

/** A new account's start now: nothing can have arrived for it before. */
export async function ensureWatermarks(accountNumber: string): Promise<Watermarks> {
  const stored = await findWatermarks(accountNumber);
  if (stored) return stored;
  const now = Date.now();
  const marks = { hour: floorTo(now, HOUR), day: floorTo(now, DAY) };
  const put = telemetryTable.put(
    { ...watermarksKey(accountNumber), ...marks },
    { condition: IS_NEW },
  );
  return (await succeeds(put)) ? marks : ensureWatermarks(accountNumber);
}

export async function advanceWatermark(accountNumber: string, level: Level, through: number) {
  const guard = { condition: `#${level} < :through`, values: { through } };
  await succeeds(
    telemetryTable.update(watermarksKey(accountNumber), `SET #${level} = :through`, guard),
  );
}

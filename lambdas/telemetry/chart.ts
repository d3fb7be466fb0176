import type { Chart } from '#shared/telemetry/contracts';
import { floorTo, RANGES, type Range } from '#shared/telemetry/ranges';
import { HOUR, SECOND } from '#shared/time/durations';
import type { Line } from '../lines/line';
import type { Reading } from './block-codec';
import { blockOf, readBlocks } from './block-store';
import { cellsOf, pointsOf, type Cell } from './cells';
import { findWatermarks, LEVELS, readRollUps } from './roll-up-store';

/** A block can be read only some time after the arrival time in its key. */
const STORING_TIME = 45 * SECOND;

async function readingsArrivedFrom(line: Line, from: number): Promise<Reading[]> {
  const own: Reading[] = [];
  const span = { from, eventual: true };
  for await (const { readings } of readBlocks(line.accountNumber, blockOf(line.index), span)) {
    own.push(...readings.filter((reading) => reading.lineIndex === line.index));
  }
  return own;
}

/**
 * Everything that arrived from a time on, which includes every reading taken since. Each part comes
 * from the coarsest level that is finished and fine enough, so no reading is counted twice.
 */
async function cellsArrivedFrom(line: Line, from: number, bucketMs: number): Promise<Cell[]> {
  const marks = bucketMs >= LEVELS.hour.cellMs ? await findWatermarks(line.accountNumber) : null;
  const daysTo = marks && bucketMs >= LEVELS.day.cellMs ? marks.day : 0;
  const hoursTo = marks?.hour ?? 0;
  const [days, hours, readings] = await Promise.all([
    readRollUps(line, 'day', { from, to: daysTo, eventual: true }),
    readRollUps(line, 'hour', { from: Math.max(from, daysTo), to: hoursTo, eventual: true }),
    readingsArrivedFrom(line, Math.max(from, hoursTo)),
  ]);
  return [...days, ...hours].flatMap(({ cells }) => cells).concat(cellsOf(readings));
}

interface ChartRequest {
  slots: number[];
  range: Range;
  visibleFrom: number;
  since?: number;
}

/** The time of the oldest reading that has arrived since an earlier call. A late one is older. */
async function oldestNews(line: Line, slots: number[], since: number): Promise<number> {
  const readings = await readingsArrivedFrom(line, Math.max(0, since - STORING_TIME));
  const own = readings.filter(({ slot }) => slots.includes(slot));
  return own.reduce((oldest, { at }) => Math.min(oldest, at), Infinity);
}

export async function readChart(line: Line, request: ChartRequest): Promise<Chart> {
  const { slots, visibleFrom, since } = request;
  const { spanMs, bucketMs } = RANGES[request.range];
  const to = Date.now();
  const from = floorTo(to - spanMs, bucketMs);

  let replacesFrom = from;
  if (since !== undefined && since <= to && to - since < Math.min(spanMs, HOUR)) {
    const oldest = await oldestNews(line, slots, since);
    if (oldest === Infinity) return { from, to, bucketMs, replacesFrom: to, points: [] };
    replacesFrom = Math.max(from, floorTo(oldest, bucketMs));
  }
  // A cell that starts before `visibleFrom` may hold an earlier client's readings, so all of it goes.
  const start = Math.max(replacesFrom, visibleFrom);
  const cells = await cellsArrivedFrom(line, start, bucketMs);
  const shown = cells.filter(({ slot, at }) => at >= start && slots.includes(slot));
  return { from, to, bucketMs, replacesFrom, points: pointsOf(shown, bucketMs) };
}

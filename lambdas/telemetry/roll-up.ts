import pMap from 'p-map';
import * as z from 'zod';
import { floorTo } from '#shared/telemetry/ranges';
import { DAY, HOUR, MINUTE } from '#shared/time/durations';
import type { Line } from '../lines/line';
import { linesOfAccount, loadFleet } from '../lines/read-model';
import type { JobRun } from '../jobs/job-runner';
import { groupBy } from '../platform/chunks';
import type { Reading } from './block-codec';
import { blockOf, readBlocks } from './block-store';
import { cellsOf } from './cells';
import {
  advanceWatermark,
  ensureWatermarks,
  readRollUps,
  saveLastReadings,
  saveRollUps,
  type Level,
} from './roll-up-store';
import { checkOutStatusVector, type StatusVector } from './status-store';

/** Longer than the collector's timeout, so that no block can still be on its way. */
const SETTLING = 4 * MINUTE;

const checkpointSchema = z
  .object({ level: z.enum(['hour', 'day']), to: z.number(), nextBlock: z.int() })
  .nullable();

interface Span {
  from: number;
  to: number;
}

/** A block's readings, an arrival hour at a time, so that a long backlog is never all in memory. */
async function* hoursOf(accountNumber: string, block: number, span: Span) {
  let hour: { start: number; readings: Reading[] } | undefined;
  for await (const { arrivedAt, readings } of readBlocks(accountNumber, block, span)) {
    const start = floorTo(arrivedAt, HOUR);
    if (hour?.start !== start) {
      if (hour) yield hour;
      hour = { start, readings: [] };
    }
    hour.readings.push(...readings);
  }
  if (hour) yield hour;
}

async function rollUpHours(
  accountNumber: string,
  block: number,
  span: Span,
  vector: StatusVector | null,
) {
  for await (const { start, readings } of hoursOf(accountNumber, block, span)) {
    const rollUps = [...groupBy(readings, (reading) => reading.lineIndex)]
      .map(([index, own]) => ({ line: { accountNumber, index }, start, cells: cellsOf(own) }))
      .filter(({ cells }) => cells.length > 0);
    // A device that has sent nothing since one of these readings has gone silent.
    const lastReadings = readings.filter(
      ({ lineIndex, slot, at }) => at === vector?.sightings[lineIndex]?.[slot]?.at,
    );
    await Promise.all([
      saveRollUps('hour', rollUps),
      saveLastReadings(accountNumber, lastReadings),
    ]);
  }
}

async function summariseDays(lines: Line[], span: Span): Promise<void> {
  const summariesOf = async (line: Line) => {
    const hours = await readRollUps(line, 'hour', span);
    return [...groupBy(hours, ({ start }) => floorTo(start, DAY))].map(([day, own]) => ({
      line,
      start: day,
      cells: own.flatMap(({ cells }) => cells),
    }));
  };
  await saveRollUps('day', (await pMap(lines, summariesOf, { concurrency: 8 })).flat());
}

/** Works through the blocks, saving its place after each, and moves the watermark last. */
async function advance(
  run: JobRun,
  level: Level,
  due: Span,
  write: (block: number, lines: Line[], span: Span) => Promise<void>,
): Promise<number> {
  const saved = checkpointSchema.parse(run.checkpoint);
  const { to, nextBlock } = saved?.level === level ? saved : { to: due.to, nextBlock: 0 };
  if (to <= due.from) return due.from;

  const lines = linesOfAccount(await loadFleet(), run.accountNumber);
  const blocks = [...groupBy(lines, (line) => blockOf(line.index))].sort(([a], [b]) => a - b);
  for (const [position, [block, own]] of blocks.entries()) {
    if (block < nextBlock) continue;
    await write(block, own, { from: due.from, to });
    const progress = { label: 'Rolling up telemetry', done: position + 1, total: blocks.length };
    await run.report(progress, { level, to, nextBlock: block + 1 });
  }
  await advanceWatermark(run.accountNumber, level, to);
  return to;
}

/** Rolls up each finished hour, then summarises each finished day. Repeating any part is harmless. */
export async function rollUp(run: JobRun): Promise<void> {
  const { accountNumber } = run;
  const marks = await ensureWatermarks(accountNumber);
  const hours = { from: marks.hour, to: floorTo(Date.now() - SETTLING, HOUR) };
  let rolledTo = marks.hour;
  if (hours.from < hours.to && checkpointSchema.parse(run.checkpoint)?.level !== 'day') {
    const vector = await checkOutStatusVector(accountNumber);
    rolledTo = await advance(run, 'hour', hours, (block, _, span) =>
      rollUpHours(accountNumber, block, span, vector),
    );
  }
  const days = { from: marks.day, to: floorTo(rolledTo, DAY) };
  await advance(run, 'day', days, (_, lines, span) => summariseDays(lines, span));
}

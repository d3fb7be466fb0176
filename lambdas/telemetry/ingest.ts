import { SILENCE_LIMIT } from '#shared/fleet/status';
import { floorTo } from '#shared/telemetry/ranges';
import { SECOND } from '#shared/time/durations';
import type { Fleet } from '../lines/read-model';
import type { StreamRow } from '../starlink/stream-row';
import { storeRead } from './block-store';
import { advanceCoverage } from './coverage';
import { directoryOf } from './device-directory';
import { placeRows, type LineSightings } from './place-rows';
import type { SlowValueWriter } from './slow-values';
import {
  dropStagedVector,
  saveStatusVector,
  stageStatusVector,
  type StatusVector,
} from './status-store';

interface Read {
  fleet: Fleet;
  rows: StreamRow[];
  arrivedAt: number;
  isFull: boolean;
  slowValues: SlowValueWriter;
}

/** A read that is about to be stored. */
export interface PendingRead {
  /** How far the stream had been read before; 0 for the first read. */
  from: number;
  oldestAt: number;
  arrivedAt: number;
  /** Spans that the stream left out. */
  holes: { from: number; to: number }[];
  vector: StatusVector;
  /** By line index. */
  lines: (LineSightings | undefined)[];
}

/**
 * Stores one read of the stream: its blocks first, then the statuses that depend on them. `prepare`
 * comes before both, and resolves to whether it set anything aside that waits for the statuses.
 */
export async function ingest(
  accountNumber: string,
  before: StatusVector | null,
  read: Read,
  prepare: (read: PendingRead) => Promise<boolean>,
) {
  const { arrivedAt, isFull } = read;
  const sightings = before?.sightings ?? [];
  const directory = directoryOf(read.fleet, accountNumber);
  const { readings, strays, lines, ...found } = placeRows({ ...read, directory, sightings });
  const times = [...readings, ...strays].map(({ at }) => Math.min(at, arrivedAt));
  if (times.length === 0) return { vector: before, lines, ...found };

  const { progress, holes } = advanceCoverage(before, times, isFull);
  const vector = { ...progress, sightings, version: (before?.version ?? 0) + 1 };
  const oldestAt = times.reduce((a, b) => Math.min(a, b));
  const from = before?.readThrough ?? 0;
  let isStaged: boolean;
  try {
    const isAwaited = await prepare({
      from,
      oldestAt: floorTo(oldestAt, SECOND),
      arrivedAt,
      holes,
      vector,
      lines,
    });
    // Only a long read can hold a whole outage. A copy of every read would cost too many writes.
    isStaged = isAwaited && vector.newestAt - oldestAt >= SILENCE_LIMIT;
    if (isStaged) await stageStatusVector(accountNumber, vector);
  } finally {
    // Starlink will not send the rows again, so they are kept whatever else has failed.
    await storeRead(accountNumber, arrivedAt, readings, strays);
  }
  await saveStatusVector(accountNumber, vector);
  if (isStaged) await dropStagedVector(accountNumber);
  return { vector, lines, ...found };
}

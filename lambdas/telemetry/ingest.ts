import { normaliseDeviceId } from '#shared/fleet/ids';
import { SILENCE_LIMIT, type Sighting } from '#shared/fleet/status';
import { floorTo } from '#shared/telemetry/ranges';
import { SECOND } from '#shared/time/durations';
import type { Fleet } from '../fleet/read-model';
import type { StreamRow } from '../starlink/telemetry-stream';
import { STORED_COLUMNS, type Reading } from './block-codec';
import { storeRead, type StrayReading } from './block-store';
import { advanceCoverage } from './coverage';
import { directoryOf, placeAt } from './device-directory';
import type { PlacedRow } from './slow-values';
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
}

/** A line's newest sightings before a read, by slot, and all of its sightings in the read. */
interface LineSightings {
  before: (Sighting | undefined)[];
  seen: (Sighting & { slot: number })[];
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
  lines: Map<number, LineSightings>;
}

/**
 * Places rows on their lines, and notes each device's newest in `sightings`. `freshRows` leaves out
 * those that a newer row has overtaken.
 */
function placeRows(
  accountNumber: string,
  { fleet, rows, arrivedAt }: Read,
  sightings: StatusVector['sightings'],
) {
  const directory = directoryOf(fleet, accountNumber);
  const readings: Reading[] = [];
  const strays: StrayReading[] = [];
  const freshRows: PlacedRow[] = [];
  const unknownTerminals = new Set<string>();
  const lines = new Map<number, LineSightings>();

  for (const row of rows) {
    const { kind, deviceId, at } = row;
    const placement = placeAt(directory, deviceId, at);
    if (kind === 'ip') {
      if (placement) freshRows.push({ lineIndex: placement.lineIndex, slot: placement.slot, row });
      continue;
    }
    const values = STORED_COLUMNS[kind].map(({ column }) => row.number(column));
    if (!placement) {
      strays.push({ deviceId, kind, at, values });
      const terminalId = kind === 'terminal' ? deviceId : row.text('DishId');
      if (terminalId) unknownTerminals.add(normaliseDeviceId(terminalId));
      continue;
    }
    const { lineIndex, slot } = placement;
    // A device whose clock runs ahead must not stay online after it stops. Readers also rely on
    // a reading being no newer than its arrival.
    const seenAt = Math.min(at, arrivedAt);
    readings.push({ lineIndex, slot, kind, at: seenAt, values });

    const slots = (sightings[lineIndex] ??= []);
    // To the second, as it is stored, so that a restart changes no outage's times.
    const sighting = { slot, at: floorTo(seenAt, SECOND), alerts: row.alerts() };
    const own = lines.get(lineIndex);
    if (own) own.seen.push(sighting);
    else lines.set(lineIndex, { before: slots.slice(), seen: [sighting] });
    if (seenAt < (slots[slot]?.at ?? 0)) continue;
    slots[slot] = sighting;
    freshRows.push({ lineIndex, slot, row });
  }
  return { readings, strays, lines, freshRows, unknownTerminals };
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
  const { rows, arrivedAt, isFull } = read;
  const sightings = before?.sightings ?? [];
  const { readings, strays, lines, ...found } = placeRows(accountNumber, read, sightings);
  const times = rows.filter((row) => row.kind !== 'ip').map((row) => Math.min(row.at, arrivedAt));
  if (times.length === 0) return { vector: before, ...found };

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
  return { vector, ...found };
}

import { normaliseDeviceId } from '#shared/fleet/ids';
import type { Sighting } from '#shared/fleet/status';
import { floorTo } from '#shared/telemetry/ranges';
import { SECOND } from '#shared/time/durations';
import type { Fleet } from '../fleet/read-model';
import type { StreamRow } from '../starlink/telemetry-stream';
import { STORED_COLUMNS, type Reading } from './block-codec';
import { recordGap, storeRead, type StrayReading } from './block-store';
import { advanceCoverage } from './coverage';
import { placeAt, placementsOf } from './device-directory';
import type { PlacedRow } from './slow-values';
import { saveStatusVector, type StatusVector } from './status-store';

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

/** A read whose rows are stored, and whose statuses are about to be. */
export interface PendingRead {
  /** How far the stream had been read before; 0 for the first read. */
  from: number;
  oldestAt: number;
  arrivedAt: number;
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
  const placements = placementsOf(fleet);
  const readings: Reading[] = [];
  const strays: StrayReading[] = [];
  const freshRows: PlacedRow[] = [];
  const unknownTerminals = new Set<string>();
  const lines = new Map<number, LineSightings>();

  for (const row of rows) {
    const { kind, deviceId, at } = row;
    const stay = placeAt(placements.get(deviceId), at);
    const placement = stay?.line.accountNumber === accountNumber ? stay : undefined;
    if (kind === 'ip') {
      if (placement) freshRows.push({ lineIndex: placement.line.index, slot: placement.slot, row });
      continue;
    }
    const values = STORED_COLUMNS[kind].map(({ column }) => row.number(column));
    if (!placement) {
      strays.push({ deviceId, kind, at, values });
      const terminalId = kind === 'terminal' ? deviceId : row.text('DishId');
      if (terminalId) unknownTerminals.add(normaliseDeviceId(terminalId));
      continue;
    }
    const { line, slot } = placement;
    // A device whose clock runs ahead must not stay online after it stops. Readers also rely on
    // a reading being no newer than its arrival.
    const seenAt = Math.min(at, arrivedAt);
    readings.push({ lineIndex: line.index, slot, kind, at: seenAt, values });

    const slots = (sightings[line.index] ??= []);
    const own = lines.get(line.index) ?? { before: [...slots], seen: [] };
    // To the second, as it is stored, so that a restart changes no outage's times.
    const sighting = { slot, at: floorTo(seenAt, SECOND), alerts: row.alerts() };
    own.seen.push(sighting);
    lines.set(line.index, own);
    if (seenAt < (slots[slot]?.at ?? 0)) continue;
    slots[slot] = sighting;
    freshRows.push({ lineIndex: line.index, slot, row });
  }
  return { readings, strays, lines, freshRows, unknownTerminals };
}

/** Stores one read of the stream: its blocks first, then the statuses that depend on them. */
export async function ingest(
  accountNumber: string,
  before: StatusVector | null,
  read: Read,
  beforeSaving: (read: PendingRead) => Promise<void>,
) {
  const { rows, arrivedAt, isFull } = read;
  const sightings = before?.sightings ?? [];
  const { readings, strays, lines, ...found } = placeRows(accountNumber, read, sightings);
  await storeRead(accountNumber, arrivedAt, readings, strays);

  const times = rows.filter((row) => row.kind !== 'ip').map((row) => Math.min(row.at, arrivedAt));
  if (times.length === 0) return { vector: before, ...found };
  const { progress, holes } = advanceCoverage(before, times, isFull);
  for (const hole of holes) await recordGap(accountNumber, { ...hole, cause: 'stream_skipped' });
  const vector = { ...progress, sightings, version: (before?.version ?? 0) + 1 };
  const oldestAt = floorTo(
    times.reduce((a, b) => Math.min(a, b)),
    SECOND,
  );
  await beforeSaving({ from: before?.readThrough ?? 0, oldestAt, arrivedAt, vector, lines });
  await saveStatusVector(accountNumber, vector);
  return { vector, ...found };
}

import { normaliseDeviceId } from '#shared/fleet/ids';
import { loadFleet } from '../fleet/read-model';
import type { StreamRow } from '../starlink/telemetry-stream';
import { STORED_COLUMNS, type Reading } from './block-codec';
import { recordGap, storeRead, type StrayReading } from './block-store';
import { advanceCoverage } from './coverage';
import { placeAt, placementsOf } from './device-directory';
import { saveStatusVector, type StatusVector } from './status-store';

interface Read {
  rows: StreamRow[];
  arrivedAt: number;
  isFull: boolean;
}

/** Places rows on their lines, and notes each device's newest in `sightings`. */
async function placeRows(
  accountNumber: string,
  { rows, arrivedAt }: Read,
  sightings: StatusVector['sightings'],
) {
  const placements = placementsOf(await loadFleet());
  const readings: Reading[] = [];
  const strays: StrayReading[] = [];
  const unknownTerminals = new Set<string>();

  for (const row of rows) {
    const { kind, deviceId, at } = row;
    if (kind === 'ip') continue;
    const values = STORED_COLUMNS[kind].map(({ column }) => row.number(column));
    const placement = placeAt(placements.get(deviceId), at);
    if (placement?.line.accountNumber !== accountNumber) {
      strays.push({ deviceId, kind, at, values });
      const terminalId = kind === 'terminal' ? deviceId : row.text('DishId');
      if (terminalId) unknownTerminals.add(normaliseDeviceId(terminalId));
      continue;
    }
    const { line, slot } = placement;
    readings.push({ lineIndex: line.index, slot, kind, at, values });

    // A device whose clock runs ahead must not stay online after it stops.
    const seenAt = Math.min(at, arrivedAt);
    const slots = (sightings[line.index] ??= []);
    if (seenAt >= (slots[slot]?.at ?? 0)) slots[slot] = { at: seenAt, alerts: row.alerts() };
  }
  return { readings, strays, unknownTerminals };
}

/** Stores one read of the stream: its blocks first, then the statuses that depend on them. */
export async function ingest(accountNumber: string, before: StatusVector | null, read: Read) {
  const { rows, arrivedAt, isFull } = read;
  const sightings = before?.sightings ?? [];
  const { readings, strays, unknownTerminals } = await placeRows(accountNumber, read, sightings);
  await storeRead(accountNumber, arrivedAt, readings, strays);

  const times = rows.filter((row) => row.kind !== 'ip').map((row) => Math.min(row.at, arrivedAt));
  if (times.length === 0) return { vector: before, unknownTerminals };
  const { progress, holes } = advanceCoverage(before, times, isFull);
  for (const hole of holes) await recordGap(accountNumber, { ...hole, cause: 'stream_skipped' });
  const vector = { ...progress, sightings, version: (before?.version ?? 0) + 1 };
  await saveStatusVector(accountNumber, vector);
  return { vector, unknownTerminals };
}

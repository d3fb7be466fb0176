import { normaliseDeviceId } from '#shared/fleet/ids';
import type { Sighting } from '#shared/fleet/status';
import { floorTo } from '#shared/telemetry/ranges';
import { SECOND } from '#shared/time/durations';
import type { StreamRow } from '../starlink/stream-row';
import type { Reading } from './block-codec';
import type { StrayReading } from './block-store';
import { placeAt, type Directory } from './device-directory';
import type { SlowValueWriter } from './slow-values';
import type { StatusVector } from './status-store';

/** A line's newest sightings before a read, by slot, and all of its sightings in the read. */
export interface LineSightings {
  before: (Sighting | undefined)[];
  /** `cell` is undefined for a router, and null for a terminal that gave none. */
  seen: (Sighting & { slot: number; cell?: number | null })[];
}

function strayOf({ deviceId, kind, at, values }: StreamRow): StrayReading[] {
  return kind === 'ip' ? [] : [{ deviceId, kind, at, values }];
}

function terminalOf({ kind, deviceId, dishId }: StreamRow): string[] {
  const id = kind === 'terminal' ? deviceId : dishId;
  return id ? [normaliseDeviceId(id)] : [];
}

/**
 * The stream's rows come in any order. In the order of their lines, this and every later pass go
 * through memory from start to end, which is far quicker in a large fleet.
 */
function inLineOrder(rows: StreamRow[], directory: Directory) {
  const unplaced: StreamRow[] = [];
  const slots = new Uint32Array(rows.length);
  const keys = new Float64Array(rows.length).fill(Infinity);
  rows.forEach((row, position) => {
    const stay = placeAt(directory, row.deviceId, row.at);
    if (!stay) return void unplaced.push(row);
    slots[position] = stay.slot;
    keys[position] = stay.lineIndex * rows.length + position;
  });
  const forEachPlaced = (visit: (row: StreamRow, lineIndex: number, slot: number) => void) => {
    for (const key of keys.sort()) {
      const lineIndex = Math.floor(key / rows.length);
      const position = key - lineIndex * rows.length;
      const row = rows[position];
      if (row) visit(row, lineIndex, slots[position] ?? 0);
    }
  };
  return { unplaced, forEachPlaced };
}

interface Placing {
  rows: StreamRow[];
  arrivedAt: number;
  directory: Directory;
  /** Both are given each row that no newer one has overtaken. */
  sightings: StatusVector['sightings'];
  slowValues: SlowValueWriter;
}

/** Places a read's rows on their lines. */
export function placeRows({ rows, arrivedAt, directory, sightings, slowValues }: Placing) {
  const { unplaced, forEachPlaced } = inLineOrder(rows, directory);
  const readings: Reading[] = [];
  const lines: (LineSightings | undefined)[] = [];

  forEachPlaced((row, lineIndex, slot) => {
    const { kind } = row;
    if (kind === 'ip') return slowValues.note(lineIndex, slot, row);
    // A device whose clock runs ahead must not stay online after it stops. Readers also rely on
    // a reading being no newer than its arrival.
    const at = Math.min(row.at, arrivedAt);
    readings.push({ lineIndex, slot, kind, at, values: row.values });

    const slots = (sightings[lineIndex] ??= []);
    const cell = kind === 'terminal' ? row.cell : undefined;
    // To the second, as it is stored, so that a restart changes no outage's times.
    const sighting = { slot, at: floorTo(at, SECOND), alerts: row.alerts, cell };
    const own = lines[lineIndex];
    if (own) own.seen.push(sighting);
    else lines[lineIndex] = { before: slots.slice(), seen: [sighting] };
    if (at < (slots[slot]?.at ?? 0)) return;
    slots[slot] = sighting;
    slowValues.note(lineIndex, slot, row);
  });
  const unknownTerminals = new Set(unplaced.flatMap(terminalOf));
  return { readings, strays: unplaced.flatMap(strayOf), lines, unknownTerminals };
}

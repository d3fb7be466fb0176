import { STORED_COLUMNS } from '#shared/telemetry/stored-columns';
import { SECOND } from '#shared/time/durations';
import { integerReader, packIntegers } from './varints';

export interface Reading {
  lineIndex: number;
  /** The device's position in its line's links. */
  slot: number;
  kind: keyof typeof STORED_COLUMNS;
  /** Epoch milliseconds; stored to the second. */
  at: number;
  /** In the order of `STORED_COLUMNS`. A missing value is null, or NaN until stored, and not zero. */
  values: (number | null)[];
}

const FORMAT = 1;
const KINDS = ['terminal', 'router'] as const;
const MAX_STORED = 2 ** 40;

function encodeValue(value: number | null | undefined, scale: number): number {
  const scaled = Math.round((value ?? NaN) * scale);
  return scaled >= 0 && scaled < MAX_STORED ? scaled + 1 : 0;
}

/** Column by column, as like values beside each other compress best. */
export function encodeBlock(readings: Reading[]): Uint8Array {
  const integers = [FORMAT];
  for (const kind of KINDS) {
    const rows = readings
      .filter((reading) => reading.kind === kind)
      .sort((a, b) => a.lineIndex - b.lineIndex || a.slot - b.slot || a.at - b.at);
    const seconds = rows.map((row) => Math.floor(row.at / SECOND));
    const firstSecond = seconds.reduce((a, b) => Math.min(a, b), seconds[0] ?? 0);
    integers.push(rows.length, firstSecond);
    let lineIndex = 0;
    for (const row of rows) {
      integers.push(row.lineIndex - lineIndex);
      lineIndex = row.lineIndex;
    }
    for (const row of rows) integers.push(row.slot);
    for (const second of seconds) integers.push(second - firstSecond);
    for (const [position, { scale }] of STORED_COLUMNS[kind].entries()) {
      for (const row of rows) integers.push(encodeValue(row.values[position], scale));
    }
  }
  return packIntegers(integers);
}

export function decodeBlock(packed: Uint8Array): Reading[] {
  const next = integerReader(packed);
  const format = next();
  if (format !== FORMAT) throw new Error(`Unknown telemetry block format ${format}`);
  return KINDS.flatMap((kind) => {
    const count = next();
    const firstSecond = next();
    const rows: Reading[] = [];
    for (let lineIndex = 0; rows.length < count;) {
      lineIndex += next();
      rows.push({ lineIndex, slot: 0, kind, at: 0, values: [] });
    }
    for (const row of rows) row.slot = next();
    for (const row of rows) row.at = (firstSecond + next()) * SECOND;
    for (const { scale } of STORED_COLUMNS[kind]) {
      for (const row of rows) {
        const stored = next();
        row.values.push(stored === 0 ? null : (stored - 1) / scale);
      }
    }
    return rows;
  });
}

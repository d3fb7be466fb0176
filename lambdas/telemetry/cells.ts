import type { ChartPoint } from '#shared/telemetry/contracts';
import { floorTo } from '#shared/telemetry/ranges';
import { STORED_COLUMNS } from '#shared/telemetry/stored-columns';
import { SECOND } from '#shared/time/durations';
import { type Reading } from './block-codec';
import { integerReader, packIntegers } from './varints';

const COLUMNS = STORED_COLUMNS.terminal;
const FORMAT = 1;

/** In a column's stored steps. Whole numbers add up the same in any order. */
interface Aggregate {
  count: number;
  sum: number;
  max: number;
}

/** A terminal's readings in the span that starts `at`: an aggregate for each stored column. */
export interface Cell {
  slot: number;
  at: number;
  aggregates: Aggregate[];
}

const NOTHING: Aggregate = { count: 0, sum: 0, max: 0 };

/** A cell for each terminal reading of one line. A repeated reading counts once. */
export function cellsOf(readings: Omit<Reading, 'lineIndex'>[]): Cell[] {
  const cells = new Map<string, Cell>();
  for (const { kind, slot, at, values } of readings) {
    if (kind !== 'terminal') continue;
    const aggregates = COLUMNS.map(({ scale }, column) => {
      const value = values[column] ?? null;
      if (value === null) return NOTHING;
      const steps = Math.round(value * scale);
      return { count: 1, sum: steps, max: steps };
    });
    cells.set(`${slot}:${at}`, { slot, at, aggregates });
  }
  return [...cells.values()];
}

/** Adds cells up into wider ones, oldest first. */
export function widen(cells: Cell[], widthMs: number): Cell[] {
  const wide = new Map<string, Cell>();
  for (const cell of cells) {
    const at = floorTo(cell.at, widthMs);
    const key = `${cell.slot}:${at}`;
    const into = wide.get(key) ?? { ...cell, at, aggregates: COLUMNS.map(() => ({ ...NOTHING })) };
    wide.set(key, into);
    for (const [column, aggregate] of into.aggregates.entries()) {
      const { count, sum, max } = cell.aggregates[column] ?? NOTHING;
      aggregate.count += count;
      aggregate.sum += sum;
      aggregate.max = Math.max(aggregate.max, max);
    }
  }
  return [...wide.values()].sort((a, b) => a.at - b.at || a.slot - b.slot);
}

/** One point a bucket, over all the cells' slots. */
export function pointsOf(cells: Cell[], bucketMs: number): ChartPoint[] {
  const pooled = cells.map((cell) => ({ ...cell, slot: 0 }));
  return widen(pooled, bucketMs).map(({ at, aggregates }) => {
    const figures = COLUMNS.map(({ scale }, column) => {
      const { count, sum, max } = aggregates[column] ?? NOTHING;
      if (count === 0) return null;
      return { count, mean: Math.round((10 * sum) / count) / (10 * scale), max: max / scale };
    });
    return { at, ...byMetric(figures) };
  });
}

/** Names a terminal's values, which are in stored order. */
export function byMetric<Value>(values: (Value | null)[]) {
  const at = (column: number) => values[column] ?? null;
  return {
    downlink: at(0),
    uplink: at(1),
    latency: at(2),
    packetLoss: at(3),
    obstruction: at(4),
    signal: at(5),
  };
}

/** The cells must be oldest first, as `widen` gives them. */
export function encodeCells(cells: Cell[]): Uint8Array {
  const columns = COLUMNS.flatMap((_, column) =>
    (['count', 'sum', 'max'] as const).flatMap((field) =>
      cells.map((cell) => cell.aggregates[column]?.[field] ?? 0),
    ),
  );
  return packIntegers([
    FORMAT,
    cells.length,
    ...cells.map((cell, position) => (cell.at - (cells[position - 1]?.at ?? 0)) / SECOND),
    ...cells.map((cell) => cell.slot),
    ...columns,
  ]);
}

export function decodeCells(packed: Uint8Array): Cell[] {
  const next = integerReader(packed);
  const format = next();
  if (format !== FORMAT) throw new Error(`Unknown telemetry roll-up format ${format}`);
  let at = 0;
  const cells = Array.from({ length: next() }, (): Cell => {
    at += next() * SECOND;
    return { slot: 0, at, aggregates: COLUMNS.map(() => ({ ...NOTHING })) };
  });
  for (const cell of cells) cell.slot = next();
  for (const column of COLUMNS.keys()) {
    const aggregates = cells.flatMap((cell) => cell.aggregates[column] ?? []);
    for (const field of ['count', 'sum', 'max'] as const) {
      for (const aggregate of aggregates) aggregate[field] = next();
    }
  }
  return cells;
}

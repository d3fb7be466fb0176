import fc from 'fast-check';
import { expect, it } from 'vitest';
import { STORED_COLUMNS } from '#shared/telemetry/stored-columns';
import { decodeBlock, encodeBlock } from './block-codec';

const readingOf = (kind) =>
  fc.record({
    kind: fc.constant(kind),
    lineIndex: fc.nat(100_000),
    slot: fc.nat(300),
    at: fc.integer({ min: 1.7e9, max: 2e9 }).map((second) => second * 1000),
    values: fc.tuple(
      ...STORED_COLUMNS[kind].map(({ scale }) =>
        fc.option(fc.nat(1e6).map((steps) => steps / scale)),
      ),
    ),
  });

const inOrder = (readings) =>
  readings
    .map(({ kind, lineIndex, slot, at, values }) =>
      JSON.stringify([kind, lineIndex, slot, at, values]),
    )
    .sort();

it('gives back any readings, with null apart from zero', () => {
  fc.assert(
    fc.property(fc.array(fc.oneof(readingOf('terminal'), readingOf('router'))), (readings) => {
      expect(inOrder(decodeBlock(encodeBlock(readings)))).toEqual(inOrder(readings));
    }),
  );
});

it('rounds any number to its step or stores it as missing, and leaves its neighbours alone', () => {
  const columns = STORED_COLUMNS.terminal;
  const number = fc.oneof(fc.double(), fc.double({ min: 0, max: 1e8 }));
  const numbers = fc.tuple(...columns.map(() => number));
  fc.assert(
    fc.property(fc.array(numbers), (rows) => {
      const readings = rows.map((values, slot) => ({
        kind: 'terminal',
        lineIndex: 0,
        slot,
        at: 0,
        values,
      }));
      const decoded = decodeBlock(encodeBlock(readings));
      expect(decoded).toHaveLength(rows.length);
      for (const { slot, values } of decoded) {
        for (const [position, { scale }] of columns.entries()) {
          const [given, stored] = [rows[slot][position], values[position]];
          if (stored === null) expect(given >= 0 && given <= 1e8, `${given}`).toBe(false);
          else expect(Math.abs(stored - given) * scale, `${given}`).toBeLessThan(0.501);
        }
      }
    }),
  );
});

it('stores an impossible value as missing', () => {
  const reading = { kind: 'router', lineIndex: 0, slot: 0, at: 0, values: [-1, NaN, 1e300, 2] };
  expect(decodeBlock(encodeBlock([reading]))[0].values).toEqual([null, null, null, 2]);
});

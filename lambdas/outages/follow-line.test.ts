import fc from 'fast-check';
import { expect, it } from 'vitest';
import { MINUTE, SECOND } from '#shared/time/durations';
import { followLine } from './follow-line';
import { KnownTime } from './known-time';
import { correctSpell } from './late-readings';

const START = Date.parse('2027-03-01T00:00:00Z');
const TICK = 15 * SECOND;
const known = new KnownTime([{ from: 0, to: START }]);
const line = {
  serviceLineNumber: 'SL-1-1-1',
  index: 0,
  active: true,
  endDate: null,
  terminals: [{}],
  links: [{ kind: 'terminal', from: 0, to: null }],
};

/** Follows one dish through reads, each a `readThrough` and the times of its readings. */
function follow(reads, of = line) {
  const record = new Map();
  let [last, from] = [undefined, 0];
  for (const { readThrough, times } of reads) {
    const spells = [...record.values()];
    const seen = times.map((at) => ({ slot: 0, at, alerts: [] }));
    const open = spells.find(({ end }) => end === null) ?? null;
    const window = { from, readThrough, arrivedAt: readThrough, startedAt: START, known };
    const changes = [
      ...followLine(of, { open, before: [last], seen }, window),
      ...spells.flatMap((spell) => correctSpell(spell, times, known)),
    ];
    for (const { before, after } of changes) {
      record.delete(before?.outageId);
      if (after) record.set(after.outageId, after);
    }
    for (const each of seen) if (each.at > (last?.at ?? 0)) last = each;
    from = readThrough;
  }
  return [...record.values()].sort((a, b) => a.start - b.start);
}

it('records the same outages however the readings are batched and delayed', () => {
  const reading = fc.record({ ticksLater: fc.integer({ min: 1, max: 45 }), read: fc.nat(4) });
  fc.assert(
    fc.property(fc.array(reading), (steps) => {
      const reads = Array.from({ length: 5 }, () => []);
      const expected = [];
      let at = START;
      reads[0].push(at);
      for (const { ticksLater, read } of steps) {
        if (ticksLater * TICK >= 5 * MINUTE) expected.push([at + TICK, at + ticksLater * TICK]);
        reads[read].push((at += ticksLater * TICK));
      }
      const recorded = follow(reads.map((times) => ({ times, readThrough: at })));
      expect(recorded.map(({ start, end }) => [start, end])).toEqual(expected);
    }),
    { numRuns: 500 },
  );
});

it('keeps the id of an outage whose start a late reading moves', () => {
  const first = { times: [START], readThrough: START + 10 * MINUTE };
  const late = { times: [START + MINUTE], readThrough: START + 11 * MINUTE };
  const [{ outageId }] = follow([first]);
  expect(follow([first, late])).toMatchObject([
    { outageId, start: START + MINUTE + TICK, end: null },
  ]);
});

it('counts a new kit from its first reading', () => {
  const fitted = { ...line, links: [{ kind: 'terminal', from: START + MINUTE, to: null }] };
  const at = START + 60 * MINUTE;
  const reads = [
    { times: [], readThrough: START + 30 * MINUTE },
    { times: [at], readThrough: at },
  ];
  expect(follow(reads, fitted)).toMatchObject([{ kind: 'idle', end: at }]);
});

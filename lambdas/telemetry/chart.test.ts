import fc from 'fast-check';
import { afterEach, expect, it, vi } from 'vitest';
import { withUpdate } from '#shared/telemetry/chart-updates';
import { RANGES } from '#shared/telemetry/ranges';
import { STORED_COLUMNS } from '#shared/telemetry/stored-columns';
import { DAY, HOUR, MINUTE, SECOND } from '#shared/time/durations';
import { storeRead } from './block-store';
import { readChart } from './chart';
import { rollUp } from './roll-up';
import { ensureWatermarks } from './roll-up-store';

// A table in memory, so that hundreds of histories go through the real writers and readers.
const { items, lines } = vi.hoisted(() => ({
  items: new Map(),
  lines: [0, 1, 64].map((index) => ({ accountNumber: 'ACC-1', index })),
}));
vi.mock('../lines/read-model', () => ({
  loadFleet: async () => ({ lines }),
  linesOfAccount: () => lines,
}));
vi.mock('../platform/tables', async (original) => {
  const put = async (item) => void items.set(`${item.pk} ${item.sk}`, item);
  const find = ({ pk, sk }) => items.get(`${pk} ${sk}`);
  const rows = ({ pk, between: [from, to] }, schema) =>
    [...items.values()]
      .filter((item) => item.pk === pk && item.sk >= from && item.sk <= to)
      .sort((a, b) => (a.sk < b.sk ? -1 : 1))
      .map((item) => schema.parse(item));
  const telemetryTable = {
    put,
    rows,
    query: rows,
    putAll: (all) => Promise.all(all.map(put)),
    get: async (key, schema) => (find(key) ? schema.parse(find(key)) : null),
    update: (key, set, { values }) =>
      put({ ...find(key), [/#(\w+)/.exec(set)[1]]: values.through }),
  };
  return { ...(await original()), telemetryTable };
});
afterEach(() => vi.useRealTimers());

const START = Date.parse('2027-03-01T21:30:00Z');
const METRICS = ['downlink', 'uplink', 'latency', 'packetLoss', 'obstruction', 'signal'];
const seconds = (maxMs) => fc.nat(maxMs / SECOND).map((count) => count * SECOND);

const anyRead = fc.record({
  wait: fc.oneof(seconds(MINUTE), seconds(HOUR), seconds(4 * DAY)),
  rows: fc.array(
    fc.record({
      lineIndex: fc.constantFrom(0, 0, 1, 64),
      slot: fc.constantFrom(0, 0, 2),
      lateness: fc.oneof(seconds(MINUTE), seconds(8 * HOUR)),
      values: fc.tuple(
        ...STORED_COLUMNS.terminal.map(({ scale }) =>
          fc.option(fc.nat(50_000).map((steps) => steps / scale)),
        ),
      ),
    }),
  ),
  repeatsThisHour: fc.boolean(),
  job: fc.constantFrom('idle', 'finishes', 'pauses', 'fails'),
});

/** Runs the job to its end, or stops it after a block, with or without its place saved. */
async function runJob(job, outcome) {
  const stopped = new Error('Stopped');
  const report = async (_progress, checkpoint) => {
    job.checkpoint = outcome === 'fails' ? null : checkpoint;
    if (outcome !== 'finishes') throw stopped;
  };
  try {
    await rollUp({ accountNumber: 'ACC-1', checkpoint: job.checkpoint, report });
    job.checkpoint = null;
  } catch (error) {
    if (error !== stopped) throw error;
  }
}

/** Stores the reads as they arrive, and resolves to the distinct readings among them. */
async function play(reads, afterEachRead = async () => {}) {
  items.clear();
  vi.setSystemTime(START);
  await ensureWatermarks('ACC-1');
  const distinct = new Map();
  const job = { checkpoint: null };
  for (const read of reads) {
    const now = Date.now() + read.wait + SECOND;
    vi.setSystemTime(now);
    const hour = Math.floor(now / HOUR);
    const arriving = [...distinct.values()].filter(
      (each) => read.repeatsThisHour && each.hour === hour,
    );
    for (const row of read.rows) {
      const reading = { ...row, kind: 'terminal', at: now - row.lateness, hour };
      const key = [reading.lineIndex, reading.slot, reading.at].join();
      if (distinct.has(key)) continue;
      distinct.set(key, reading);
      arriving.push(reading);
    }
    await storeRead('ACC-1', now, arriving, []);
    if (read.job !== 'idle') await runJob(job, read.job);
    await afterEachRead();
  }
  return [...distinct.values()];
}

function plainChart(readings, { spanMs, bucketMs }) {
  const bucketOf = (at) => at - (at % bucketMs);
  const shown = readings.filter(({ at }) => at >= bucketOf(Date.now() - spanMs));
  const buckets = [...new Set(shown.map(({ at }) => bucketOf(at)))].sort((a, b) => a - b);
  return buckets.map((bucket) => {
    const inside = shown.filter(({ at }) => bucketOf(at) === bucket);
    const figures = METRICS.map((metric, column) => {
      const values = inside.flatMap((reading) => reading.values[column] ?? []);
      if (values.length === 0) return [metric, null];
      const mean = values.reduce((a, b) => a + b) / values.length;
      const digits = Math.log10(STORED_COLUMNS.terminal[column].scale) + 0.9;
      return [
        metric,
        { count: values.length, mean: expect.closeTo(mean, digits), max: Math.max(...values) },
      ];
    });
    return { at: bucket, ...Object.fromEntries(figures) };
  });
}

const histories = fc.array(anyRead, { maxLength: 20, size: 'max' });
const chartOf = (range, more = {}) =>
  readChart(lines[0], { slots: [0], range, visibleFrom: 0, ...more });

it('charts any rows, late, out of order or repeated within an hour, like a plain computation', () =>
  fc.assert(
    fc.asyncProperty(histories, async (reads) => {
      const readings = await play(reads);
      for (const line of lines) {
        const own = readings.filter(
          ({ lineIndex, slot }) => lineIndex === line.index && slot === 0,
        );
        for (const [range, shape] of Object.entries(RANGES)) {
          const { points } = await readChart(line, { slots: [0], range, visibleFrom: 0 });
          expect(points).toEqual(plainChart(own, shape));
        }
      }
    }),
    { numRuns: 60 },
  ));

it('keeps a chart that asks only for newer data equal to a fresh one', () =>
  fc.assert(
    fc.asyncProperty(histories, fc.constantFrom(...Object.keys(RANGES)), async (reads, range) => {
      let held;
      await play(reads, async () => {
        held = withUpdate(held, await chartOf(range, { since: held?.to }));
        expect(held).toEqual(await chartOf(range));
      });
    }),
    { numRuns: 60 },
  ));

it('shows the same to a later client whatever was read before their time', () =>
  fc.assert(
    fc.asyncProperty(histories, seconds(3 * DAY), async (reads, delay) => {
      const visibleFrom = START + delay;
      const later = (await play(reads)).filter(
        ({ lineIndex, slot, at }) => lineIndex === 0 && slot === 0 && at >= visibleFrom,
      );
      for (const [range, shape] of Object.entries(RANGES)) {
        const { points } = await chartOf(range, { visibleFrom });
        const allowed = plainChart(later, shape);
        const isWhole = ({ at }) => at >= visibleFrom;
        expect(points.filter(isWhole)).toEqual(allowed.filter(isWhole));
        for (const point of points.filter((each) => !isWhole(each))) {
          const most = allowed.find(({ at }) => at === point.at);
          expect(point.latency?.count ?? 0).toBeLessThanOrEqual(most.latency?.count ?? 0);
        }
      }
    }),
    { numRuns: 40 },
  ));

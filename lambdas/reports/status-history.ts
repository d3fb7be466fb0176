import { HISTORY_RANGES, type HistoryRange, type StatusHistory } from '#shared/reports/contracts';
import { floorTo } from '#shared/telemetry/ranges';
import { toIso } from '#shared/time/durations';
import { loadFleet } from '../lines/read-model';
import type { Span } from '../outages/known-time';
import type { Spell } from '../outages/spell';
import { addSpan, emptyTally, servedPart } from '../outages/uptime';
import { groupBy } from '../platform/chunks';
import { loadLineRecords } from './account-records';

function hasSpellIn(spells: Spell[], { from, to }: Span): boolean {
  return spells.some(({ start, end }) => start < to && (end === null || end > from));
}

/** Worked out from the outages, so it costs no writes and follows their corrections. */
export async function readStatusHistory(range: HistoryRange): Promise<StatusHistory> {
  const { spanMs, bucketMs } = HISTORY_RANGES[range];
  const now = Date.now();
  const whole = { from: floorTo(now - spanMs, bucketMs), to: now };
  const records = await loadLineRecords((await loadFleet()).lines, whole);
  const until = records.reduce((first, { watch }) => Math.min(first, watch.until), now);

  const buckets = [];
  for (let from = whole.from; from < until; from += bucketMs) {
    buckets.push({ from, to: Math.min(from + bucketMs, until), tally: emptyTally() });
  }
  for (const [watch, own] of groupBy(records, (record) => record.watch)) {
    const served = own.map(({ line, spells }) => ({
      line,
      spells,
      since: servedPart(line, whole, watch).from,
    }));
    for (const bucket of buckets) {
      const { from, to, tally } = bucket;
      // Most lines are in service and without a spell throughout a bucket, and are added at once.
      let quiet = 0;
      for (const { line, spells, since } of served) {
        if (since <= from && !hasSpellIn(spells, bucket)) quiet++;
        else addSpan(tally, { from: Math.max(from, since), to }, spells, watch.known, line);
      }
      const knownMs = watch.known.between(from, to);
      tally.upMs += quiet * knownMs;
      tally.unknownMs += quiet * (to - from - knownMs);
    }
  }
  const points = buckets.map(({ from, to, tally }) => {
    const meanLines = (ms: number) => Math.round((100 * ms) / (to - from)) / 100;
    return {
      at: toIso(from),
      online: meanLines(tally.upMs),
      down: meanLines(tally.downMs + tally.expectedMs),
      unknown: meanLines(tally.unknownMs),
    };
  });
  return { from: toIso(whole.from), to: toIso(now), points };
}

import { HISTORY_RANGES, type HistoryRange, type StatusHistory } from '#shared/reports/contracts';
import { floorTo } from '#shared/telemetry/ranges';
import { toIso } from '#shared/time/durations';
import { loadFleet } from '../lines/read-model';
import type { Span } from '../outages/known-time';
import type { Spell } from '../outages/spell';
import { addSpan, emptySums, servedPart } from '../outages/uptime';
import { groupBy } from '../platform/chunks';
import { loadLineRecords } from './account-records';

/** The positions of the buckets in which a line had a spell, or was not yet in service. */
function troubledBuckets(spells: Spell[], since: number, whole: Span, bucketMs: number) {
  const positions = new Set<number>();
  for (const { start, end } of [{ start: whole.from, end: since }, ...spells]) {
    const first = Math.max(0, Math.floor((start - whole.from) / bucketMs));
    const past = (Math.min(end ?? Infinity, whole.to) - whole.from) / bucketMs;
    for (let position = first; position < past; position++) positions.add(position);
  }
  return positions;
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
    buckets.push({ from, to: Math.min(from + bucketMs, until), sums: emptySums() });
  }
  for (const [watch, own] of groupBy(records, (record) => record.watch)) {
    // Most lines are in service and without a spell throughout a bucket, and are added at once.
    const parts = buckets.map((bucket) => ({ ...bucket, quiet: own.length }));
    for (const { line, spells } of own) {
      const since = servedPart(line, whole, watch).from;
      if (spells.length === 0 && since === whole.from) continue;
      for (const position of troubledBuckets(spells, since, whole, bucketMs)) {
        const part = parts[position];
        if (!part) continue;
        part.quiet--;
        addSpan(
          part.sums,
          { from: Math.max(part.from, since), to: part.to },
          spells,
          watch.known,
          line,
        );
      }
    }
    for (const { from, to, sums, quiet } of parts) {
      const knownMs = watch.known.between(from, to);
      sums.upMs += quiet * knownMs;
      sums.unknownMs += quiet * (to - from - knownMs);
    }
  }
  const points = buckets.map(({ from, to, sums }) => {
    const meanLines = (ms: number) => Math.round((100 * ms) / (to - from)) / 100;
    return {
      at: toIso(from),
      online: meanLines(sums.upMs),
      down: meanLines(sums.downMs + sums.expectedMs),
      unknown: meanLines(sums.unknownMs),
    };
  });
  return { from: toIso(whole.from), to: toIso(now), points };
}

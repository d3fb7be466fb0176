import { HISTORY_RANGES, type HistoryRange, type StatusHistory } from '#shared/reports/contracts';
import { floorTo } from '#shared/telemetry/ranges';
import { toIso } from '#shared/time/durations';
import { loadFleet } from '../lines/read-model';
import { addSpan, emptyTally, servedPart } from '../outages/uptime';
import { loadLineRecords } from './account-records';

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
  for (const { line, watch, spells } of records) {
    const served = servedPart(line, whole, watch);
    for (const { from, to, tally } of buckets) {
      addSpan(tally, { from: Math.max(from, served.from), to }, spells, watch.known, line);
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

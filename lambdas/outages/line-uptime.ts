import { MAX_CYCLES_AGO, type LineOutage, type LineUptime } from '#shared/outages/contracts';
import { DAY, toIso } from '#shared/time/durations';
import { faultOf } from '../downtime/expected';
import type { Line } from '../lines/line';
import { readLineUsage } from '../usage/usage-store';
import { billDayOf, cycleOf } from './billing-cycles';
import { listLineSpells } from './outage-store';
import { isOutage, type Outage } from './spell';
import { addSpan, downtimeOf, emptySums, loadWatch, servedPart, uptimeOf } from './uptime';

export async function readLineUptime(
  line: Line,
  cyclesAgo: number,
  visibleFrom: number,
): Promise<LineUptime> {
  const [watch, usage] = await Promise.all([loadWatch(line.accountNumber), readLineUsage(line)]);
  const now = Date.now();
  const newest = usage?.cycles.toSorted((a, b) => a.end - b.end).at(-1);
  const billDay = billDayOf(newest && { from: newest.start, to: newest.end });
  const cycle = cycleOf(billDay, now, cyclesAgo);
  const span = servedPart(line, { ...cycle, from: Math.max(cycle.from, visibleFrom) }, watch);
  const spells = await listLineSpells(line, cycle.from, cycle.to);

  const describe = (outage: Outage): LineOutage => ({
    kind: outage.kind,
    start: toIso(Math.max(outage.start, visibleFrom)),
    end: outage.end === null ? null : toIso(outage.end),
    downMs: downtimeOf(outage, span, watch.known, line),
    cause: outage.start < visibleFrom ? null : outage.cause,
  });
  const outages = spells.filter(isOutage).sort((a, b) => b.start - a.start);
  const ongoing = outages.find((outage) => outage.end === null && faultOf(line, outage, now));
  const cycles = Array.from({ length: MAX_CYCLES_AGO + 1 }, (_, ago) => cycleOf(billDay, now, ago))
    .filter(({ to }, ago) => ago === 0 || to > Math.max(watch.knownFrom, visibleFrom))
    .map(({ from, to }) => ({ startDate: toIso(from), endDate: toIso(to) }));
  const days = Array.from({ length: Math.ceil((cycle.to - cycle.from) / DAY) }, (_, position) => {
    const start = cycle.from + position * DAY;
    const part = { from: Math.max(start, span.from), to: Math.min(start + DAY, span.to) };
    const sums = addSpan(emptySums(), part, spells, watch.known, line);
    return { date: toIso(start).slice(0, 10), ...uptimeOf(sums) };
  });
  return {
    days,
    ...uptimeOf(addSpan(emptySums(), span, spells, watch.known, line)),
    cycles,
    ongoing: ongoing ? describe(ongoing) : null,
    outages: outages.map(describe).filter(({ downMs }) => downMs > 0),
  };
}

import type { OperatingHours, Schedule } from '#shared/downtime/contracts';
import { SILENCE_LIMIT } from '#shared/fleet/status';
import { floorTo } from '#shared/telemetry/ranges';
import { DAY, HOUR, MINUTE } from '#shared/time/durations';
import { instantOf } from '#shared/time/zones';
import type { Line } from '../lines/line';
import { covered, outside, within, type Span } from './spans';

export type Site = Pick<Line, 'downtime' | 'assignments'>;
type Kind = 'offline' | 'no_service';

/** A dish takes minutes to start, and solar sites all wake a little late on a dull morning. */
const TIME_TO_WAKE = 15 * MINUTE;

/** A site that missed this much of its hours is broken, and nightfall does not excuse it. */
const MISSED_TOO_MUCH = HOUR;

/** Beyond the longest maintenance window and the week that may follow it. */
const LOOK_AHEAD = 40 * DAY;

const sinceMidnight = (clock: string) => Date.parse(`1970-01-01T${clock}:00Z`);

/** A fleet's lines share a few sets of hours, and are all asked about the same days. */
const operatingSpans = new Map<string, Span[]>();
const MAX_KEPT = 2000;

function operatingOn({ timeZone, days, on, off }: OperatingHours, first: number, last: number) {
  const key = `${timeZone} ${days.join('')} ${on} ${off} ${first} ${last}`;
  const kept = operatingSpans.get(key);
  if (kept) return kept;
  const opens = sinceMidnight(on);
  const closes = sinceMidnight(off) + (off > on ? 0 : DAY);
  const spans: Span[] = [];
  for (let day = first; day <= last; day += DAY) {
    if (!days.includes(new Date(day).getUTCDay())) continue;
    spans.push({ from: instantOf(timeZone, day + opens), to: instantOf(timeZone, day + closes) });
  }
  if (operatingSpans.size >= MAX_KEPT) operatingSpans.clear();
  operatingSpans.set(key, spans);
  return spans;
}

function offHours(hours: OperatingHours, span: Span): Span[] {
  // The margins cover every zone's offset, and hours that began on the day before.
  const [first, last] = [floorTo(span.from, DAY) - 2 * DAY, floorTo(span.to, DAY) + DAY];
  return outside(operatingOn(hours, first, last), span);
}

/** What was set for one client's site ends when the line goes to another. */
function nextHandover({ assignments }: Site, after: number): number {
  const handover = assignments.find(({ clientId, from }, position) => {
    const previous = assignments[position - 1];
    return previous && previous.clientId !== clientId && Date.parse(from) > after;
  });
  return handover ? Date.parse(handover.from) : Infinity;
}

function schedulesOf(site: Site) {
  return (site.downtime?.schedules ?? []).map(({ from, schedule }, position, all) => {
    const to = Math.min(all[position + 1]?.from ?? Infinity, nextHandover(site, from));
    return { from, to, schedule };
  });
}

export function windowsOf(site: Site) {
  return (site.downtime?.windows ?? []).map((window) => ({
    ...window,
    to: Math.min(window.to, nextHandover(site, window.setAt)),
  }));
}

const holds = (at: number) => (span: Span) => span.from <= at && at < span.to;

export function scheduleAt(site: Site, at: number): Schedule {
  return schedulesOf(site).find(holds(at))?.schedule ?? { type: 'always' };
}

/** The parts of a span in which a line may be off, each by the schedule of its own time. */
function expectedSpans(site: Site, span: Span): Span[] {
  const scheduled = schedulesOf(site).flatMap(({ schedule, ...inForce }) => {
    const part = within(inForce, span);
    if (part.to <= part.from || schedule.type === 'always') return [];
    return schedule.type === 'on_demand' ? [part] : offHours(schedule, part);
  });
  return covered([...scheduled, ...windowsOf(site)], span);
}

/** Why a line may be off at a time, and when it is due back. */
export function expectedAt(
  site: Site,
  at: number,
): { reason: string; until: number | null } | null {
  if (expectedSpans(site, { from: at, to: at + 1 }).length === 0) return null;
  const horizon = at + LOOK_AHEAD;
  const end = expectedSpans(site, { from: at, to: horizon })[0]?.to ?? horizon;
  const until = end < horizon ? end : null;
  const window = windowsOf(site).find(holds(at));
  if (window) return { reason: `Maintenance (${window.reason})`, until };
  const isOnDemand = scheduleAt(site, at).type === 'on_demand';
  return { reason: isOnDemand ? 'Used on demand' : 'Outside its operating hours', until };
}

/** Hours explain a dish that is off. Only maintenance explains one that is on and has no service. */
function excusesFor(site: Site, kind: Kind): Site {
  if (kind === 'offline' || !site.downtime) return site;
  return { assignments: site.assignments, downtime: { ...site.downtime, schedules: [] } };
}

/** Whether a line may be down in this way at a time. */
export function isExcused(site: Site, kind: Kind, at: number): boolean {
  if (!site.downtime) return false;
  return expectedSpans(excusesFor(site, kind), { from: at, to: at + 1 }).length > 0;
}

interface Outage {
  kind: Kind;
  start: number;
}

/**
 * The parts of an outage within a span that count against uptime. What sticks out of expected time
 * by less than the silence that makes an outage does not count, as no such silence does.
 */
export function unexpectedParts(site: Site, outage: Outage & { end: number }, span: Span): Span[] {
  const whole = { from: outage.start, to: outage.end };
  const wider = within(whole, { from: span.from - SILENCE_LIMIT, to: span.to + SILENCE_LIMIT });
  const expected = site.downtime ? expectedSpans(excusesFor(site, outage.kind), wider) : [];
  if (expected.length === 0) return [within(whole, span)];
  return outside(expected, wider)
    .filter(({ from, to }) => to - from >= SILENCE_LIMIT)
    .map((part) => within(part, span));
}

export interface Fault {
  since: number;
  /** It went off as expected, and `since` is when it was due back. */
  isOverdue: boolean;
  /** It may be off at this moment, so nobody is told of it now. */
  isQuiet: boolean;
}

/** What is wrong with a line whose outage goes on. Null if that is expected. */
export function faultOf(line: Site, { kind, start }: Outage, now: number): Fault | null {
  if (!line.downtime) return { since: start, isOverdue: false, isQuiet: false };
  const site = excusesFor(line, kind);
  if (windowsOf(site).some(holds(now)) || scheduleAt(site, now).type === 'on_demand') return null;
  const silence = { from: start, to: now + 1 };
  const missed = outside(expectedSpans(site, silence), silence);
  const first = missed.find(({ from, to }) => {
    if (to <= now) return to - from >= MISSED_TOO_MUCH;
    return from === start || now - from >= TIME_TO_WAKE;
  });
  if (!first) return null;
  return { since: first.from, isOverdue: first.from > start, isQuiet: !missed.some(holds(now)) };
}

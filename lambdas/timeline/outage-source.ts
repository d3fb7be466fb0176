import { formatSpan } from '#shared/outages/uptime-text';
import { describeAlert } from '#shared/telemetry/alerts';
import { floorTo } from '#shared/telemetry/ranges';
import { DAY, toIso } from '#shared/time/durations';
import { CLIENT_OUTAGE_DAYS, type TimelineEntry } from '#shared/timeline/contracts';
import { faultOf, unexpectedParts } from '../downtime/expected';
import type { Holding } from '../lines/holdings';
import type { Line } from '../lines/line';
import { OUTAGE_RETENTION } from '../outages/day-sheets';
import type { Span } from '../outages/known-time';
import { findOrigin } from '../outages/origin-store';
import { listLineSpellsEnding } from '../outages/outage-store';
import { withRecentRecord } from '../outages/recent-record';
import { isOutage, type Outage, type Spell } from '../outages/spell';
import { timeOf, type Source } from './merge';
import type { View } from './view';

/** Each day is a read. */
const DAYS_PER_PAGE = 14;

const STATES = { offline: 'Offline', no_service: 'No service' };

/** How much of an outage's part was expected, such as a solar site's night. Null if all of it. */
function expectedMsOf(line: Line, outage: Outage, part: Span): number | null {
  if (part.to === Infinity) return faultOf(line, outage, Date.now()) ? 0 : null;
  const faults = unexpectedParts(line, { ...outage, end: outage.end ?? Date.now() }, part);
  const faultMs = faults.reduce((sum, { from, to }) => sum + Math.max(0, to - from), 0);
  return faultMs > 0 ? part.to - part.from - faultMs : null;
}

/** Only the part within `span` is told, so the rest of another client's outage stays hidden. */
function entriesOf(view: View, line: Line, spells: Spell[], span: Span): TimelineEntry[] {
  return spells.filter(isOutage).flatMap((outage) => {
    const { kind, cause } = outage;
    const start = Math.max(outage.start, span.from);
    const end = Math.min(outage.end ?? Infinity, span.to);
    if (end <= start) return [];
    const expectedMs = expectedMsOf(line, outage, { from: start, to: end });
    if (expectedMs === null) return [];
    const isOngoing = end === Infinity;
    const at = toIso(isOngoing ? start : end);
    const details = [
      cause !== null && start === outage.start && `Likely cause: ${describeAlert(cause).title}.`,
      expectedMs > 0 && `${formatSpan(expectedMs)} of it was expected.`,
    ];
    return {
      id: `${at}#outage.${line.serviceLineNumber}.${kind}`,
      kind: 'outage',
      at,
      title: isOngoing ? STATES[kind] : `${STATES[kind]} for ${formatSpan(end - start)}`,
      detail: details.filter(Boolean).join(' ') || undefined,
      since: isOngoing ? undefined : toIso(start),
      problem: isOngoing ? 'ongoing' : undefined,
      line: view.lineOf(line.serviceLineNumber),
    };
  });
}

export function lineOutageSource(view: View, line: Line): Source {
  return {
    kinds: ['outage'],
    async read(before) {
      const now = Date.now();
      const origin = await findOrigin(line.accountNumber);
      const earliest = Math.max(origin?.knownFrom ?? now, now - OUTAGE_RETENTION, view.since);
      const lastDay = floorTo(before < toIso(now) ? Date.parse(timeOf(before)) : now, DAY);
      const firstDay = Math.max(lastDay - (DAYS_PER_PAGE - 1) * DAY, floorTo(earliest, DAY));
      const spells = await listLineSpellsEnding(line, firstDay, lastDay);
      return {
        entries: entriesOf(view, line, spells, { from: view.since, to: Infinity }),
        floor: firstDay > earliest ? `${toIso(firstDay)}#` : undefined,
      };
    },
  };
}

export function clientOutageSource(view: View, holdings: Holding[]): Source {
  return {
    kinds: ['outage'],
    async read() {
      const earliest = toIso(Date.now() - CLIENT_OUTAGE_DAYS * DAY);
      const entries = (await withRecentRecord(holdings))
        .flatMap(({ line, spells, from, to }) => entriesOf(view, line, spells, { from, to }))
        .filter(({ at, problem }) => problem === 'ongoing' || at >= earliest);
      return { entries };
    },
  };
}

import type { EventOf } from '#shared/events/event';
import { SILENCE_LIMIT } from '#shared/fleet/status';
import { toIso } from '#shared/time/durations';
import { isExcused, unexpectedParts } from '../downtime/expected';
import { saveBundled } from '../events/outbox';
import type { Line } from '../lines/line';
import { heldSince } from '../lines/line-access';
import { aboutLine } from '../lines/line-events';
import { loadFleet } from '../lines/read-model';
import { isOutage, type Outage, type SpellChange } from './spell';

type OutageEvent = EventOf<'outage.started' | 'outage.ended'>;

/** By the rule of uptime. An open outage is judged at the time when silence becomes one. */
function isExpected(line: Line, { kind, start, end }: Outage): boolean {
  if (end === null) return isExcused(line, kind, start + SILENCE_LIMIT);
  return unexpectedParts(line, { kind, start, end }, { from: start, to: end }).length === 0;
}

/** A correction to an outage that had already ended is no event. */
export function outageEventsOf({ before, after }: SpellChange, line: Line, now: number) {
  const outage = after ?? before;
  const events: OutageEvent[] = [];
  if (!outage || !isOutage(outage) || (before && before.end !== null)) return events;
  const { outageId, kind, cause, start, end } = outage;
  const { subject, data: named } = aboutLine(line);
  const data = {
    ...named,
    outageId,
    kind,
    cause,
    startedAt: toIso(start),
    isExpected: isExpected(line, outage),
  };
  // A client hears nothing of an outage that began before the line was theirs.
  const about = { subject, clientId: start >= heldSince(line) ? line.clientId : null };
  // The signing scheme joins an id to other parts with full stops.
  const id = outageId.replaceAll('.', '-');
  if (!before) {
    const eventId = `${id}-started`;
    events.push({ ...about, type: 'outage.started', eventId, at: data.startedAt, data });
  }
  if (!after || end !== null) {
    const endedAt = end === null ? null : toIso(end);
    const ending = { eventId: `${id}-ended`, at: endedAt ?? toIso(now) };
    events.push({ ...about, ...ending, type: 'outage.ended', data: { ...data, endedAt } });
  }
  return events;
}

/** A journal that is settled again gives the same ids. */
export async function saveOutageEvents(changes: SpellChange[]): Promise<void> {
  if (changes.length === 0) return;
  const { linesByNumber } = await loadFleet();
  const events = changes.flatMap((change) => {
    const line = linesByNumber.get((change.after ?? change.before)?.serviceLineNumber ?? '');
    return line ? outageEventsOf(change, line, Date.now()) : [];
  });
  await saveBundled(events);
}

import { toIso } from '#shared/time/durations';
import { eventWrite, saveBundled } from '../events/outbox';
import type { Write } from '../platform/dynamo';
import type { Line } from './line';

/** The parts that every event about a line shares. */
export function aboutLine({ serviceLineNumber, nickname, clientId }: Line) {
  const subject = { type: 'line', id: serviceLineNumber } as const;
  return { subject, clientId, data: { serviceLineNumber, nickname } };
}

function suspensionEvents(before: Line, after: Line): Write[] {
  const suspension = after.suspension ?? before.suspension;
  if (!suspension || Boolean(before.suspension) === Boolean(after.suspension)) return [];
  const { subject, data } = aboutLine(after);
  const { caseId } = suspension;
  const type = after.suspension ? 'suspension.line_cut' : 'suspension.line_restored';
  // Once the line has changed hands, neither client may learn of the other's business.
  const clientId = suspension.clientId === after.clientId ? after.clientId : null;
  return [eventWrite({ type, subject, clientId, data: { ...data, caseId } })];
}

/** Found by comparing, so a change made at Starlink is reported like one made here. */
export function lineEventWrites(before: Line, after: Line): Write[] {
  const about = aboutLine(after);
  const writes = suspensionEvents(before, after);
  if (before.clientId !== after.clientId) {
    if (before.clientId) writes.push(eventWrite({ ...aboutLine(before), type: 'line.unassigned' }));
    if (after.clientId) writes.push(eventWrite({ ...about, type: 'line.assigned' }));
  }
  if (before.nickname !== after.nickname) {
    writes.push(eventWrite({ ...about, type: 'line.renamed' }));
  }
  if (before.productId !== after.productId) {
    const data = { ...about.data, productId: after.productId };
    writes.push(eventWrite({ ...about, type: 'line.package_changed', data }));
  }
  if (before.active !== after.active) {
    writes.push(eventWrite({ ...about, type: after.active ? 'line.resumed' : 'line.cancelled' }));
  }
  return writes;
}

export function saveAddedEvents(lines: Line[]): Promise<void> {
  const at = toIso(Date.now());
  return saveBundled(
    lines.map((line) => ({
      ...aboutLine(line),
      type: 'line.added',
      eventId: `${line.serviceLineNumber}-added`,
      at,
    })),
  );
}

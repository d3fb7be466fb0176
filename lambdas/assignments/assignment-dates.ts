import { invalidField } from '#shared/api/errors';
import { toIso } from '#shared/time/durations';
import type { Line } from '../lines/line';

export type Assignment = Line['assignments'][number];

/** Before any Starlink service: an earlier date is a slip of the hand, such as the year 0026. */
const EARLIEST = '2019-01-01';

/** The time in the one form that sorts as text. Without one, now. */
export function pastTime(field: string, time: string | undefined, now: number): string {
  const epochMs = time ? Date.parse(time) : now;
  if (epochMs > now) throw invalidField(field, 'The effective date cannot be in the future');
  if (epochMs < Date.parse(EARLIEST)) {
    throw invalidField(field, `The effective date cannot be before ${EARLIEST}`);
  }
  return toIso(epochMs);
}

/**
 * A date alone means the start of that day. Where the line's last change came later on the same
 * day, it means just then, so that a line can move twice in a day.
 */
export function afterLastChange(time: string, lastChange: string | null | undefined): string {
  const isSameDay = lastChange && time === `${lastChange.slice(0, 10)}T00:00:00.000Z`;
  return isSameDay ? lastChange : time;
}

function readable(time: string): string {
  const format = { dateStyle: 'medium', timeStyle: 'short', timeZone: 'UTC' } as const;
  return `${new Date(time).toLocaleString('en-GB', format)} UTC`;
}

/** Refuses a period that is backwards, or that overlaps its neighbours. */
export function checkPeriod(
  { from, to }: Assignment,
  { previous, next }: { previous?: Assignment; next?: Assignment },
  fields = { from: 'from', to: 'to' },
): void {
  if (previous?.to && from < previous.to) {
    throw invalidField(fields.from, `This line had another client until ${readable(previous.to)}`);
  }
  if (to !== null && to < from) {
    throw invalidField(
      fields.to,
      `The assignment cannot end before it starts, on ${readable(from)}`,
    );
  }
  if (next && to !== null && to > next.from) {
    throw invalidField(fields.to, `This line has had another client since ${readable(next.from)}`);
  }
}

/** The routers whose WiFi password another client knows, as the line has just changed hands. */
export function routersToReconfigure(line: Line): string[] {
  const earlierClients = [line.assignments.at(-2)?.clientId, ...(line.voidedClientIds ?? [])];
  if (!earlierClients.some((clientId) => clientId && clientId !== line.clientId)) return [];
  return line.terminals.flatMap(({ routers }) => routers.map((router) => router.routerId));
}

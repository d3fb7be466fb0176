import { conflict } from '#shared/api/errors';
import { DAY, toIso } from '#shared/time/durations';
import type { DeviceLink, Line } from './line';

// These keep a line's item far below DynamoDB's 400 KB, however long it is in service.
const MAX_ASSIGNMENTS = 1000;
const MAX_PAUSES = 500;
const MAX_SLOTS = 50;

/** Longer than statements are open to revision, and than telemetry is kept. */
const STILL_NEEDED = 400 * DAY;

/** Drops the oldest assignments that are over the limit. The audit log keeps them. */
function newestAssignments({ assignments }: Line, now: number): Line['assignments'] {
  const holder = assignments.at(-1)?.clientId;
  // The last handover decides what the present client may see, so it always stays.
  const handover = assignments.findLastIndex(({ clientId }) => clientId !== holder);
  const excess = assignments.length - MAX_ASSIGNMENTS;
  const oldEnough = toIso(now - STILL_NEEDED);
  return assignments.filter(
    ({ to }, position) =>
      position >= excess || position === handover || to === null || to > oldEnough,
  );
}

/** The changed line, with no more history than its item has room for. */
export function withinLimits(stored: Line, changed: Line, now: number): Line {
  const assignments = newestAssignments(changed, now);
  if (assignments.length > Math.max(MAX_ASSIGNMENTS, stored.assignments.length)) {
    throw conflict('This line has had 1,000 assignments in 400 days. Void one before adding more');
  }
  return { ...changed, assignments, pauses: changed.pauses.slice(-MAX_PAUSES) };
}

/**
 * A new slot, until the line has had too many. Then a returning device gets its own back, and a
 * new one gets the slot of its kind that has been empty longest.
 */
export function slotFor(links: DeviceLink[], { deviceId, kind }: DeviceLink): number {
  if (links.length < MAX_SLOTS) return links.length;
  const own = links.findLastIndex((link) => link.deviceId === deviceId);
  if (own >= 0) return own;
  const emptied = links.flatMap((link, slot) =>
    link.kind === kind && link.to !== null ? { slot, at: link.to } : [],
  );
  return emptied.toSorted((a, b) => a.at - b.at)[0]?.slot ?? links.length;
}

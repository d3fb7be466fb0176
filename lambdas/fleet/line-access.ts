import { isStaff } from '#shared/access/permissions';
import { notFound } from '#shared/api/errors';
import type { Profile } from '#shared/users/contracts';
import type { Line } from './line';
import { findLine } from './line-store';

export function canSee(caller: Profile, line: Line): boolean {
  if (isStaff(caller.role)) return true;
  return line.clientId !== null && caller.clientIds.includes(line.clientId);
}

/** Another client's line answers exactly like one that does not exist. */
export async function requireLine(caller: Profile, serviceLineNumber: string): Promise<Line> {
  const line = await findLine(serviceLineNumber);
  if (!line || !canSee(caller, line)) throw notFound('Service line');
  return line;
}

/**
 * The epoch time from which the caller may see a line's telemetry, usage and history: a later
 * client from its assignment on, the first client and staff from the beginning.
 */
export function visibleFrom(caller: Pick<Profile, 'role'>, line: Line): number {
  const latest = line.assignments.at(-1);
  if (isStaff(caller.role) || !latest) return 0;
  const changedHands = line.assignments.findLastIndex((each) => each.clientId !== latest.clientId);
  return changedHands < 0 ? 0 : Date.parse((line.assignments[changedHands + 1] ?? latest).from);
}

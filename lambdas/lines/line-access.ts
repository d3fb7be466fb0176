import { outOfReach, seesAllClients, seesClient, type Principal } from '#shared/access/principal';
import { notFound } from '#shared/api/errors';
import type { Line } from './line';
import { findLine } from './line-store';

export function canSee(caller: Principal, line: Line): boolean {
  return seesClient(caller, line.clientId);
}

/** Another client's line answers exactly like one that does not exist. */
export async function requireLine(caller: Principal, serviceLineNumber: string): Promise<Line> {
  const line = await findLine(serviceLineNumber);
  if (!line) throw notFound('Service line');
  if (!canSee(caller, line)) throw outOfReach(caller, line.clientId, 'Service line');
  return line;
}

/**
 * The epoch time from which the caller may see a line's telemetry, usage and history: a later
 * client from its assignment on, the first client and staff from the beginning.
 */
export function visibleFrom(caller: Principal, line: Line): number {
  return seesAllClients(caller) ? 0 : heldSince(line);
}

/** When the line last changed hands, in epoch milliseconds, or 0 if it never has. */
export function heldSince(line: Line): number {
  const latest = line.assignments.at(-1);
  if (!latest) return 0;
  const changedHands = line.assignments.findLastIndex((each) => each.clientId !== latest.clientId);
  return changedHands < 0 ? 0 : Date.parse((line.assignments[changedHands + 1] ?? latest).from);
}

/** When the line's client got it. Unlike `heldSince`, this hides the past from a first client too. */
export function assignedSince({ assignments, clientId }: Line): number {
  const first = assignments[assignments.findLastIndex((each) => each.clientId !== clientId) + 1];
  return first ? Date.parse(first.from) : Date.now();
}

import type { Line } from '../lines/line';
import type { Span } from '../outages/known-time';

/**
 * The times in which a line was a client's. As on the line's page, its first client sees its past
 * too, and a time without a client between two of one client's assignments is that client's.
 */
export function tenuresOf({ assignments }: Pick<Line, 'assignments'>, clientId: string): Span[] {
  const tenures: Span[] = [];
  assignments.forEach((assignment, position) => {
    if (assignment.clientId !== clientId) return;
    const to = assignment.to === null ? Infinity : Date.parse(assignment.to);
    const continued = assignments[position - 1]?.clientId === clientId && tenures.at(-1);
    if (continued) continued.to = to;
    else tenures.push({ from: position === 0 ? 0 : Date.parse(assignment.from), to });
  });
  return tenures;
}

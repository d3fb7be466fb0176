import { deviceStatus, lineStatus, SUSPENDED, type Verdict } from '#shared/fleet/status';
import type { StatusVector } from './status-store';
import type { Line } from '../lines/line';

/** The status rule, applied to the devices that are on a line now. */
export function verdictOf(line: Line, vector: StatusVector | null, now: number): Verdict {
  if (line.suspension && line.terminals.length === 0) return SUSPENDED;
  const sightings = vector?.sightings[line.index];
  const terminals: Verdict[] = [];
  const routers: Verdict[] = [];
  let slot = 0;
  for (const { kind, to } of line.links) {
    const sighting = sightings?.[slot++];
    if (to !== null) continue;
    const verdict = deviceStatus(sighting, vector, now);
    // This settles nearly every line, and whole fleets are judged for each read and each list.
    if (kind === 'terminal' && verdict.status === 'online') return verdict;
    (kind === 'terminal' ? terminals : routers).push(verdict);
  }
  return lineStatus(terminals, routers);
}

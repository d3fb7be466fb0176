import { distanceKm } from '#shared/positions/distance';
import type { Pin } from '#shared/requests/coordinates';
import { MINUTE } from '#shared/time/durations';
import { faultOf } from '../downtime/expected';
import type { Line } from '../lines/line';
import { newestOf } from '../outages/follow-line';
import { addressPinOf } from '../positions/whereabouts';
import { verdictOf } from '../telemetry/line-verdict';
import { readStatusVector } from '../telemetry/status-store';
import type { Neighbours } from './evidence';

export const NEARBY_KM = 50;
const KM_PER_DEGREE = 111;
const SAME_TIME = 15 * MINUTE;

function linesNear(line: Line, { candidates, reportedPlaces }: Viewpoint): Line[] {
  const pinOf = (each: Line) => reportedPlaces.get(each.serviceLineNumber) ?? addressPinOf(each);
  const here = pinOf(line);
  if (!here) return [];
  return candidates.filter((other) => {
    const there = pinOf(other);
    // Nearly all of a large fleet is ruled out here, without trigonometry.
    if (!there || Math.abs(there.latitude - here.latitude) * KM_PER_DEGREE > NEARBY_KM)
      return false;
    const isOther = other.serviceLineNumber !== line.serviceLineNumber;
    return isOther && other.active && distanceKm(here, there) <= NEARBY_KM;
  });
}

interface Viewpoint {
  /** The lines that the viewer may know of. */
  candidates: Line[];
  /** By number, for the lines that are not at their address. */
  reportedPlaces: Map<string, Pin>;
  visibleFromOf(line: Line): number;
}

/** How the lines around one that fell silent at `stoppedAt` are doing. One read per account. */
export async function countNeighbours(
  line: Line,
  stoppedAt: number,
  viewpoint: Viewpoint,
): Promise<Neighbours> {
  const nearby = linesNear(line, viewpoint);
  const counts = { up: 0, stoppedToo: 0 };
  for (const accountNumber of new Set(nearby.map((other) => other.accountNumber))) {
    const vector = await readStatusVector(accountNumber);
    for (const other of nearby.filter((each) => each.accountNumber === accountNumber)) {
      const { status } = verdictOf(other, vector, Date.now());
      const lastSeenAt = newestOf(vector?.sightings[other.index] ?? []);
      const isKnown = other.terminals.length > 0 && lastSeenAt >= viewpoint.visibleFromOf(other);
      const isSameTime = Math.abs(lastSeenAt - stoppedAt) <= SAME_TIME;
      if (status === 'online') counts.up++;
      if (status !== 'offline' || !isKnown || !isSameTime) continue;
      // Solar sites all stop at dusk, which says nothing about the area.
      if (faultOf(other, { kind: 'offline', start: lastSeenAt }, Date.now())) counts.stoppedToo++;
    }
  }
  return counts;
}

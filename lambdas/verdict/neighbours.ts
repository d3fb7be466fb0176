import { MINUTE } from '#shared/time/durations';
import type { Line } from '../lines/line';
import { newestOf } from '../outages/follow-line';
import { distanceKm } from '../requests/pin-slip';
import { verdictOf } from '../telemetry/line-verdict';
import { readStatusVector } from '../telemetry/status-store';
import type { Neighbours } from './evidence';

export const NEARBY_KM = 50;
const KM_PER_DEGREE = 111;
const SAME_TIME = 15 * MINUTE;

function pinOf({ latitude, longitude }: Line) {
  if (latitude === null || longitude === null) return null;
  return latitude === 0 && longitude === 0 ? null : { latitude, longitude };
}

function linesNear(line: Line, candidates: Line[]): Line[] {
  const here = pinOf(line);
  if (!here) return [];
  return candidates.filter((other) => {
    // Nearly all of a large fleet is ruled out here, without trigonometry.
    if (Math.abs((other.latitude ?? 0) - here.latitude) * KM_PER_DEGREE > NEARBY_KM) return false;
    const there = pinOf(other);
    const isOther = other.serviceLineNumber !== line.serviceLineNumber;
    return isOther && other.active && there !== null && distanceKm(here, there) <= NEARBY_KM;
  });
}

interface Viewpoint {
  /** The lines that the viewer may know of. */
  candidates: Line[];
  visibleFromOf(line: Line): number;
}

/** How the lines around one that fell silent at `stoppedAt` are doing. One read per account. */
export async function countNeighbours(
  line: Line,
  stoppedAt: number,
  { candidates, visibleFromOf }: Viewpoint,
): Promise<Neighbours> {
  const nearby = linesNear(line, candidates);
  const counts = { up: 0, stoppedToo: 0 };
  for (const accountNumber of new Set(nearby.map((other) => other.accountNumber))) {
    const vector = await readStatusVector(accountNumber);
    for (const other of nearby.filter((each) => each.accountNumber === accountNumber)) {
      const { status } = verdictOf(other, vector, Date.now());
      const lastSeenAt = newestOf(vector?.sightings[other.index] ?? []);
      const isExpected = other.terminals.length > 0 && lastSeenAt >= visibleFromOf(other);
      if (status === 'online') counts.up++;
      if (status === 'offline' && isExpected && Math.abs(lastSeenAt - stoppedAt) <= SAME_TIME) {
        counts.stoppedToo++;
      }
    }
  }
  return counts;
}

import { deviceStatus } from '#shared/fleet/status';
import type { Mobility } from '#shared/positions/contracts';
import { distanceKm } from '#shared/positions/distance';
import type { Pin } from '#shared/requests/coordinates';
import type { Line } from '../lines/line';
import { heldSince } from '../lines/line-access';
import type { StatusVector } from '../telemetry/status-store';
import type { Stay } from './stay';
import { TRACK_MS } from './track-store';

/** A cell's centre can be 10 km from its dish, and a rural address is often only roughly placed. */
const FAR_KM = 25;

export function addressPinOf({ latitude, longitude }: Line): Pin | null {
  if (latitude === null || longitude === null) return null;
  return latitude === 0 && longitude === 0 ? null : { latitude, longitude };
}

function kmFromAddress(line: Line, stay: Stay): number | null {
  const address = addressPinOf(line);
  return address && Math.round(distanceKm(address, stay));
}

/** What staff said of one client's site does not hold for the next client's. */
export function mobilityOf(line: Line): Mobility {
  const { mobility } = line;
  return mobility && mobility.at >= heldSince(line) ? mobility.kind : 'automatic';
}

export function isOnLine(line: Line, { slot }: Stay): boolean {
  const link = line.links[slot];
  return link?.kind === 'terminal' && link.to === null;
}

function isMoving(line: Line, stays: Stay[], now: number): boolean {
  const mobility = mobilityOf(line);
  if (mobility !== 'automatic') return mobility === 'moving';
  return stays.some(
    ({ travelledAt }) => travelledAt && travelledAt > Math.max(now - TRACK_MS, heldSince(line)),
  );
}

/** Whether a line's address may be the wrong place to look for it. */
export function isRoaming(line: Line, stays: Stay[], now: number): boolean {
  return (
    isMoving(line, stays, now) || stays.some((stay) => (kmFromAddress(line, stay) ?? 0) > FAR_KM)
  );
}

interface Viewpoint {
  vector: StatusVector | null;
  /** Stays that began before this are left out. */
  from: number;
  now: number;
}

function placeOf(line: Line, stay: Stay, { vector, now }: Viewpoint) {
  const sighting = vector?.sightings[line.index]?.[stay.slot];
  const { status } = deviceStatus(sighting, vector, now);
  return {
    stay,
    reportedAt: Math.max(stay.at, stay.lostAt ?? sighting?.at ?? 0),
    isLive: stay.lostAt === undefined && (status === 'online' || status === 'no_service'),
    km: kmFromAddress(line, stay),
  };
}
type Place = ReturnType<typeof placeOf>;

/** Of several dishes: the farthest of those that report, or else the last to have reported. */
function byInterest(a: Place, b: Place): number {
  if (a.isLive !== b.isLive) return a.isLive ? -1 : 1;
  return a.isLive ? (b.km ?? 0) - (a.km ?? 0) : b.reportedAt - a.reportedAt;
}

export function whereaboutsOf(line: Line, stays: Stay[], viewpoint: Viewpoint) {
  const own = stays.filter((stay) => isOnLine(line, stay));
  const [place] = own
    .filter((stay) => stay.at >= viewpoint.from)
    .map((stay) => placeOf(line, stay, viewpoint))
    .sort(byInterest);
  const moves = isMoving(line, own, viewpoint.now);
  return { place, isMoving: moves, isAway: !moves && (place?.km ?? 0) > FAR_KM };
}
export type Whereabouts = ReturnType<typeof whereaboutsOf>;

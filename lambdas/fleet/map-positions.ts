import { createHash } from 'node:crypto';
import { isStaff } from '#shared/access/permissions';
import type { Profile } from '#shared/users/contracts';
import type { Line } from './line';
import { canSee } from './line-access';
import { perFleet, type Fleet } from './read-model';

/** Four decimals are 11 m, and keep the reply small. */
function rounded(degrees: number | null): number {
  return Math.round((degrees ?? 0) * 1e4) / 1e4;
}

function positionsOf(lines: Line[]) {
  const placed = lines
    .filter((line) => line.latitude !== null && line.longitude !== null)
    .sort((a, b) => (a.serviceLineNumber < b.serviceLineNumber ? -1 : 1));
  const positions = {
    serviceLineNumbers: placed.map((line) => line.serviceLineNumber),
    latitudes: placed.map((line) => rounded(line.latitude)),
    longitudes: placed.map((line) => rounded(line.longitude)),
  };
  const digest = createHash('sha256').update(JSON.stringify(positions)).digest('base64url');
  return { version: digest.slice(0, 16), ...positions };
}

const allPositions = perFleet((fleet) => positionsOf(fleet.lines));

export function positionsFor(caller: Profile, fleet: Fleet) {
  if (isStaff(caller.role)) return allPositions(fleet);
  return positionsOf(fleet.lines.filter((line) => canSee(caller, line)));
}

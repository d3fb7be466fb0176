import { createHash } from 'node:crypto';
import type { Principal } from '#shared/access/principal';
import { STATUS_LETTERS, type LineFilter, type MovingLine } from '#shared/fleet/contracts';
import { toIso } from '#shared/time/durations';
import type { Line } from '../lines/line';
import { entriesFor, searchLines, type Entry } from './line-search';
import type { Fleet } from '../lines/read-model';
import { positionsVisibleFrom, readRoamingLines } from '../positions/read-positions';

/** Four decimals are 11 m, and keep the reply small. */
function rounded(degrees: number | null): number {
  return Math.round((degrees ?? 0) * 1e4) / 1e4;
}

/** The lines that have a position, and for each its rank in the overview's order. */
function mapOf(entries: Entry[]) {
  const placed: { line: Line; rank: number }[] = [];
  entries.forEach(({ line }, rank) => {
    if (line.latitude !== null && line.longitude !== null) placed.push({ line, rank });
  });
  // Not in the overview's order, or a rename would change the version.
  placed.sort((a, b) => (a.line.serviceLineNumber < b.line.serviceLineNumber ? -1 : 1));
  const positions = {
    serviceLineNumbers: placed.map(({ line }) => line.serviceLineNumber),
    latitudes: placed.map(({ line }) => rounded(line.latitude)),
    longitudes: placed.map(({ line }) => rounded(line.longitude)),
  };
  const digest = createHash('sha256').update(JSON.stringify(positions)).digest('base64url');
  return {
    positions: { version: digest.slice(0, 16), ...positions },
    ranks: placed.map(({ rank }) => rank),
  };
}

/** Staff all get the same entries until the fleet changes, and so share a map. */
const maps = new WeakMap<Entry[], ReturnType<typeof mapOf>>();

export function mapFor(caller: Principal, fleet: Fleet) {
  const entries = entriesFor(caller, fleet);
  const map = maps.get(entries) ?? mapOf(entries);
  maps.set(entries, map);
  return map;
}

export async function mapStatuses(caller: Principal, fleet: Fleet, filter: LineFilter) {
  const letters = entriesFor(caller, fleet).map(() => '-');
  // These come with the statuses: among the positions, each move would make every map fetch them all.
  const roaming = await readRoamingLines(fleet, (line) => positionsVisibleFrom(caller, line));
  const places = new Map(
    roaming.filter(({ isMoving }) => isMoving).map(({ line, place }) => [line, place]),
  );
  const moving: MovingLine[] = [];
  await searchLines(fleet, caller, filter, ({ line }, status, rank) => {
    letters[rank] = STATUS_LETTERS[status];
    const place = places.get(line);
    if (!place) return;
    const { serviceLineNumber } = line;
    moving.push({ ...place.stay, serviceLineNumber, status, reportedAt: toIso(place.reportedAt) });
  });
  const { positions, ranks } = mapFor(caller, fleet);
  const statuses = ranks.map((rank) => letters[rank]).join('');
  return { version: positions.version, statuses, moving };
}

import type { Scope } from '#shared/incidents/contracts';
import type { Pin } from '#shared/requests/coordinates';
import { floorTo } from '#shared/telemetry/ranges';
import { HOUR, MINUTE } from '#shared/time/durations';
import { areasOf, itemsNear, squaresOf, type Square } from './areas';

/** Lines fail together if they stop within one such window. The windows overlap by a step. */
const TOGETHER = 15 * MINUTE;
const STEP = 5 * MINUTE;

/** A single line joins an incident until this long after its start, as batteries run out. */
const JOINS_FOR = 30 * MINUTE;

/** A later outage in the same place is another incident, even if the first was never ended. */
export const SPREADS_FOR = 6 * HOUR;

const REGION_KM = 200;
const TOWN_KM = 50;
const FEWEST = 5;

/** With this share of a window's failures in one region, the rest are chance. */
const ONE_REGION_SHARE = 0.8;

export interface Failure {
  serviceLineNumber: string;
  start: number;
  pin: Pin | null;
}

/** An open incident, or with a null id one to be opened. */
export interface Group {
  incidentId: string | null;
  scope: Scope;
  startedAt: number;
  members: Failure[];
}

interface Cluster {
  scope: Scope;
  failures: Failure[];
}

interface Population {
  size: number;
  squares: Square<unknown>[];
}

const clamp = (value: number, least: number, most: number) =>
  Math.max(least, Math.min(most, value));

/** A quarter of a small place's lines. Of a large one's, more than ever fail together by chance. */
function neededInArea(lines: number): number {
  return clamp(lines / 4, FEWEST, clamp(lines / 100, 30, 100));
}

function neededEverywhere(lines: number): number {
  return clamp(lines / 5, 25, 300);
}

function clustersOf(failures: Failure[], fleet: Population): Cluster[] {
  const regions = areasOf(failures, REGION_KM);
  const isSpread = (regions[0]?.length ?? 0) < ONE_REGION_SHARE * failures.length;
  if (isSpread && failures.length >= neededEverywhere(fleet.size)) {
    return [{ scope: 'everywhere', failures }];
  }
  const isEnough = (area: Failure[], km: number) =>
    area.length >= FEWEST &&
    area.length >= neededInArea(itemsNear(fleet.squares, squaresOf(area), km).length);
  // A village that goes dark must not be hidden by a healthy city in its region.
  const towns = (region: Failure[]) =>
    areasOf(region, TOWN_KM).filter((town) => isEnough(town, TOWN_KM));
  return regions
    .flatMap((region) => (isEnough(region, REGION_KM) ? [region] : towns(region)))
    .map((area) => ({ scope: 'area', failures: area }));
}

/** Fullest first, so that a window's edge does not cut one event in two. */
function windowsOf(failures: Failure[]): Failure[][] {
  const starts = new Set(failures.map(({ start }) => floorTo(start, STEP)));
  return [...starts]
    .map((from) => failures.filter(({ start }) => start >= from && start < from + TOGETHER))
    .sort((a, b) => b.length - a.length);
}

function near(group: Group, failures: Failure[], km: number): Failure[] {
  if (group.scope === 'everywhere') return failures;
  return itemsNear(squaresOf(failures), squaresOf(group.members), km);
}

function isInTime({ startedAt }: Group, start: number): boolean {
  return start >= startedAt - STEP && start <= startedAt + JOINS_FOR;
}

const firstStart = (failures: Failure[]) =>
  failures.reduce((first, { start }) => Math.min(first, start), Infinity);

/** An outage that spreads stays one incident. */
function continues(group: Group, { scope, failures }: Cluster): boolean {
  if (firstStart(failures) > group.startedAt + SPREADS_FOR) return false;
  const isSameTime = isInTime(group, firstStart(failures));
  if (scope === 'everywhere') return isSameTime || group.scope === 'everywhere';
  if (group.scope === 'everywhere') return isSameTime;
  return near(group, failures, REGION_KM).length > 0;
}

/**
 * Gives the open incidents, with the failures that join them after their own members, and then the
 * new ones. `failures` are in no incident yet, and `watched` is every line that could have failed.
 */
export function groupFailures(
  failures: Failure[],
  watched: { pin: Pin | null }[],
  open: Group[],
): Group[] {
  const groups = open.map((group) => ({ ...group }));
  const left = new Set(failures);
  const add = (group: Group, joining: Failure[]) => {
    group.members = group.members.concat(joining);
    for (const failure of joining) left.delete(failure);
  };

  let fleet: Population | undefined;
  for (const window of windowsOf(failures)) {
    const free = window.filter((failure) => left.has(failure));
    if (free.length < FEWEST) continue;
    fleet ??= { size: watched.length, squares: squaresOf(watched) };
    for (const cluster of clustersOf(free, fleet)) {
      const { scope } = cluster;
      const startedAt = firstStart(cluster.failures);
      const host = groups.find((group) => continues(group, cluster));
      const group = host ?? { incidentId: null, scope, startedAt, members: [] };
      if (!host) groups.push(group);
      if (scope === 'everywhere') group.scope = scope;
      add(group, cluster.failures);
    }
  }
  for (const group of groups) {
    const inTime = [...left].filter(({ start }) => isInTime(group, start));
    if (inTime.length > 0) add(group, near(group, inTime, TOWN_KM));
  }
  return groups;
}

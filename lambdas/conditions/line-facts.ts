import { collectionProblem, deviceStatus, type Verdict } from '#shared/fleet/status';
import { MINUTE, SECOND } from '#shared/time/durations';
import { faultOf, isExcused, type Fault } from '../downtime/expected';
import type { Line } from '../lines/line';
import { heldSince } from '../lines/line-access';
import { loadFleet, perFleet } from '../lines/read-model';
import { newestOf } from '../outages/follow-line';
import { listOpenOutages } from '../outages/outage-store';
import type { Outage } from '../outages/spell';
import { Cache } from '../platform/cache';
import { verdictOf } from '../telemetry/line-verdict';
import type { StatusVector } from '../telemetry/status-store';
import { readLineStamp } from '../usage/usage-store';
import { listUsageSummaries, type UsageSummary } from '../usage/usage-summaries';
import { oncePerMoment, type About, type Moment, type View } from './condition';
import { readVectorAt } from './moment-vectors';

export type Cycle = NonNullable<UsageSummary['cycle']>;

/** What conditions know of an active line. */
export interface LineFacts {
  line: Line;
  about: About;
  verdict: Verdict;
  outage: { start: number; cause: string | null } | null;
  /** Set while its outage is not an expected one. */
  fault: Fault | null;
  /** It is down, and that was expected. */
  isOffAsExpected: boolean;
  /** When any of its devices last reported, or 0. Worked out only for a line with a fault. */
  lastSeenAt: number;
  /** Those of the terminals that are online. */
  alerts: string[];
  /** The whole current cycle, which may have begun under another client. */
  cycle: Cycle | null;
  /** How far the account's telemetry has been read. Null while it is behind. */
  readThrough: number | null;
}

export interface FleetFacts {
  now: number;
  lines: LineFacts[];
  ofLine(serviceLineNumber: string): LineFacts | undefined;
}

function aboutLine({ serviceLineNumber, nickname, clientId }: Line): About {
  const name = nickname ?? serviceLineNumber;
  return { subject: { type: 'line', id: serviceLineNumber, name }, clientId, serviceLineNumber };
}

/** Kept with the fleet, so that a change to a line or client drops it. */
const activeLinesOf = perFleet(({ lines }) => {
  const active = lines
    .filter((line) => line.active)
    .map((line) => ({ line, about: aboutLine(line) }));
  return {
    active,
    positions: new Map(active.map(({ line }, position) => [line.serviceLineNumber, position])),
    accountNumbers: [...new Set(active.map(({ line }) => line.accountNumber))],
    cache: new Cache<FleetFacts>(MINUTE),
  };
});

/** Usage is by far the largest read here, so only a purchase or a line's refresh renews it early. */
const usageCache = new Cache<{ readAt: number; cycles: Map<string, Cycle> }>(10 * MINUTE);

async function readUsage(accountNumber: string) {
  const cycles = new Map<string, Cycle>();
  for (const { serviceLineNumber, cycle } of await listUsageSummaries(accountNumber)) {
    if (cycle?.isCurrent) cycles.set(serviceLineNumber, cycle);
  }
  return { readAt: Date.now(), cycles };
}

/**
 * Outages change only with a read of the stream, so they are kept until the statuses change. A
 * read's outages are stored just after its statuses, and may therefore be one read behind.
 */
const outageCache = new Cache<{ readAt: number; byLine: Map<string, Outage> }>(30 * SECOND);

async function readOutages(accountNumber: string) {
  const open = await listOpenOutages(accountNumber);
  const byLine = new Map(open.map((outage) => [outage.serviceLineNumber, outage]));
  return { readAt: Date.now(), byLine };
}

async function readAccount(accountNumber: string, moment: Moment) {
  const [{ readAt, cycles }, vector] = await Promise.all([
    readLineStamp(accountNumber).then((stamp) =>
      usageCache.get(accountNumber, () => readUsage(accountNumber), stamp),
    ),
    readVectorAt(moment, accountNumber),
  ]);
  const outages = await outageCache.get(
    accountNumber,
    () => readOutages(accountNumber),
    vector?.version,
  );
  const isBehind = collectionProblem(vector, Date.now()) !== null;
  return {
    accountNumber,
    cycles,
    vector,
    outages: outages.byLine,
    readThrough: vector && !isBehind ? vector.readThrough : null,
    stamp: [readAt, vector?.version, isBehind, outages.readAt],
  };
}
type AccountFacts = Awaited<ReturnType<typeof readAccount>>;

export function isDown({ status }: Verdict): boolean {
  return status === 'offline' || status === 'no_service';
}

function terminalAlerts(line: Line, vector: StatusVector | null, now: number): string[] {
  const alerts: string[] = [];
  line.links.forEach(({ kind, to }, slot) => {
    const sighting = vector?.sightings[line.index]?.[slot];
    if (kind !== 'terminal' || to !== null || !sighting?.alerts.length) return;
    if (deviceStatus(sighting, vector, now).status === 'online') alerts.push(...sighting.alerts);
  });
  return alerts;
}

function factsOf(
  line: Line,
  about: About,
  account: AccountFacts | undefined,
  now: number,
): LineFacts {
  const vector = account?.vector ?? null;
  const verdict = verdictOf(line, vector, now);
  const outage = isDown(verdict) ? account?.outages.get(line.serviceLineNumber) : null;
  const fault = outage ? faultOf(line, outage, now) : null;
  const kind = verdict.status === 'no_service' ? 'no_service' : 'offline';
  const cycle = account?.cycles.get(line.serviceLineNumber);
  return {
    line,
    about,
    verdict,
    outage: outage ?? null,
    fault,
    isOffAsExpected: outage ? !fault : isDown(verdict) && isExcused(line, kind, now),
    lastSeenAt: fault ? newestOf(vector?.sightings[line.index] ?? []) : 0,
    alerts: terminalAlerts(line, vector, now),
    cycle: cycle && Date.parse(cycle.endDate) > now ? cycle : null,
    readThrough: account?.readThrough ?? null,
  };
}

/** A few reads per account, and none per line. The same object comes back while nothing changes. */
export const readFleetFacts = oncePerMoment(async (moment): Promise<FleetFacts> => {
  const { active, positions, accountNumbers, cache } = activeLinesOf(await loadFleet());
  const accounts = await Promise.all(accountNumbers.map((each) => readAccount(each, moment)));
  const workOut = (): FleetFacts => {
    const now = Date.now();
    const byNumber = new Map(accounts.map((account) => [account.accountNumber, account]));
    const lines = active.map(({ line, about }) =>
      factsOf(line, about, byNumber.get(line.accountNumber), now),
    );
    return { now, lines, ofLine: (number) => lines[positions.get(number) ?? -1] };
  };
  return cache.get('facts', workOut, JSON.stringify(accounts.map(({ stamp }) => stamp)));
});

/** A client may know nothing of a line from before it was theirs. */
export function visibleFromIn(view: View, line: Line): number {
  return view === 'client' ? heldSince(line) : 0;
}

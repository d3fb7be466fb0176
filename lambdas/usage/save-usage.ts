import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import pMap from 'p-map';
import { monthAt } from '#shared/statements/calendar';
import { DAY } from '#shared/time/durations';
import { groupBy } from '../platform/chunks';
import { retryingStaleWrites } from '../platform/dynamo';
import { mergeCycles, type Cycle } from './cycle';
import { nextPlanHistory } from './plan-history';
import type { ReportedUsage } from './reported-usage';
import {
  changeShard,
  EMPTY_ARCHIVE,
  readArchive,
  renewLineStamp,
  renewStamp,
  shardOf,
  writeArchive,
  type UsageEntry,
  type UsageLine,
} from './usage-store';

export interface Observation extends ReportedUsage {
  line: UsageLine;
  /** When Starlink was asked. */
  at: number;
  isWholeYear?: boolean;
}

const YEAR_REREAD_AFTER = 7 * DAY;
const MAX_POOL_IDS = 26;

/** Starlink may revise any cycle. Each month begins with a reading, as the last is then closed. */
export function isYearDue(entry: UsageEntry | undefined, now: number): boolean {
  const readAt = entry?.yearReadAt ?? 0;
  return now - readAt >= YEAR_REREAD_AFTER || monthAt(readAt) !== monthAt(now);
}

function poolIdsOf(stored: UsageEntry | undefined, cycles: Cycle[]): string[] {
  const reported = cycles.flatMap((cycle) => cycle.blocks.flatMap((block) => block.poolId ?? []));
  return [...new Set([...(stored?.poolIds ?? []), ...reported])].slice(-MAX_POOL_IDS);
}

function digestOf(cycle: Cycle | undefined): string {
  return cycle
    ? createHash('sha256').update(JSON.stringify(cycle)).digest('base64').slice(0, 12)
    : '';
}

/** Stores the cycles before the newest, if that changes them. */
async function archive(
  { line, at }: Observation,
  closed: (stored: Cycle[]) => Cycle[],
  isFirstSync: boolean,
) {
  // A first sync most likely has no archive to read. If it has, the write fails and is repeated.
  let assumeEmpty = isFirstSync;
  await retryingStaleWrites(async () => {
    const stored = assumeEmpty ? EMPTY_ARCHIVE : await readArchive(line);
    assumeEmpty = false;
    const cycles = closed(stored.cycles);
    if (stored.observedAt > at || isDeepStrictEqual(cycles, stored.cycles)) return;
    await writeArchive(line, { ...stored, observedAt: at, cycles });
  });
}

/** The line's new entry, or null where the stored one stands. */
async function nextEntry(
  stored: UsageEntry | undefined,
  observation: Observation,
): Promise<UsageEntry | null> {
  const { line, at, cycles } = observation;
  if (stored && stored.observedAt > at) return null;
  const known = stored?.newest ? [stored.newest] : [];
  const merged = mergeCycles(known, cycles);
  const newest = merged.at(-1) ?? null;
  const previousDigest = digestOf(cycles.at(-2));

  const mayHaveChanged =
    merged.length > 2 ||
    previousDigest !== stored?.previousDigest ||
    newest?.start !== stored.newest?.start;
  if (merged.length > 1 && mayHaveChanged) {
    await archive(observation, (archived) => mergeCycles(archived, merged).slice(0, -1), !stored);
  }

  const planHistory = nextPlanHistory(stored, observation);
  const entry = {
    ...stored,
    serviceLineNumber: line.serviceLineNumber,
    index: line.index,
    wasActive: line.active,
    observedAt: at,
    plan: observation.plan ?? stored?.plan ?? null,
    newest,
    previousDigest,
    poolIds: poolIdsOf(stored, merged),
    ...(planHistory && { planHistory }),
    ...(observation.isWholeYear && isYearDue(stored, at) && { yearReadAt: at }),
  };
  return stored && isDeepStrictEqual(entry, { ...stored, observedAt: at }) ? null : entry;
}

/**
 * Stores what Starlink reported for lines of one account. What did not change is not written.
 * Resolves to the lines whose partial periods are still to be read.
 */
export async function saveUsage(
  accountNumber: string,
  observations: Observation[],
): Promise<UsageLine[]> {
  let hasChanged = false;
  const needingPeriods = new Set<string>();
  const saveShard = ([number, ofShard]: [number, Observation[]]) =>
    changeShard(accountNumber, number, async (stored) => {
      const entries = await pMap(
        ofShard,
        (each) => nextEntry(stored.get(each.line.serviceLineNumber), each),
        { concurrency: 4 },
      );
      const changed = entries.filter((entry) => entry !== null);
      if (changed.length > 0) hasChanged = true;
      for (const { serviceLineNumber, planHistory } of [...stored.values(), ...changed]) {
        if (planHistory?.needsPeriods) needingPeriods.add(serviceLineNumber);
      }
      return changed;
    });
  await pMap(
    groupBy(observations, ({ line }) => shardOf(line)),
    saveShard,
    { concurrency: 4 },
  );
  if (hasChanged) await renewStamp(accountNumber);
  if (hasChanged && observations.length === 1) await renewLineStamp(accountNumber);
  return observations
    .map(({ line }) => line)
    .filter((line) => needingPeriods.has(line.serviceLineNumber));
}

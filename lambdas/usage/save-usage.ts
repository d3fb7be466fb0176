import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import pMap from 'p-map';
import { groupBy } from '../platform/chunks';
import { retryingStaleWrites } from '../platform/dynamo';
import { mergeCycles, type Cycle } from './cycle';
import type { ReportedUsage } from './reported-usage';
import {
  changeShard,
  EMPTY_ARCHIVE,
  readArchive,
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

  const entry = {
    ...stored,
    serviceLineNumber: line.serviceLineNumber,
    index: line.index,
    wasActive: line.active,
    observedAt: at,
    plan: observation.plan ?? stored?.plan ?? null,
    newest,
    previousDigest,
  };
  return stored && isDeepStrictEqual(entry, { ...stored, observedAt: at }) ? null : entry;
}

/** Stores what Starlink reported for lines of one account. What did not change is not written. */
export async function saveUsage(accountNumber: string, observations: Observation[]): Promise<void> {
  let hasChanged = false;
  const saveShard = ([number, ofShard]: [number, Observation[]]) =>
    changeShard(accountNumber, number, async (stored) => {
      const entries = await pMap(
        ofShard,
        (each) => nextEntry(stored.get(each.line.serviceLineNumber), each),
        { concurrency: 4 },
      );
      const changed = entries.filter((entry) => entry !== null);
      if (changed.length > 0) hasChanged = true;
      return changed;
    });
  await pMap(
    groupBy(observations, ({ line }) => shardOf(line)),
    saveShard,
    { concurrency: 4 },
  );
  if (hasChanged) await renewStamp(accountNumber);
}

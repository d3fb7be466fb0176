import * as z from 'zod';
import { toIso } from '#shared/time/durations';
import type { JobHandlers, JobRun } from '../jobs/job-runner';
import { announce } from '../platform/events';
import { readLargeValue, saveLargeValue } from '../platform/large-value';
import { isForbidden } from '../starlink/errors';
import {
  fetchPoolBlocks,
  fetchPoolMembersPage,
  fetchPools,
  type ListedPool,
  type PoolBlock,
} from '../starlink/pool-resources';
import { memberShares, poolFigures } from './pool-figures';
import { forgetPools, savePool, storedPools } from './pool-store';

export const POOL_SYNC = 'pool-sync';

/** The pool being read, its next page of members, and where those of the earlier pages are kept. */
const placeSchema = z
  .object({ poolId: z.string(), page: z.int(), edition: z.string().optional() })
  .catch({ poolId: '', page: 0 });
type Place = z.infer<typeof placeSchema>;

/** A large pool takes more calls than a minute's budget, so each page is a place to resume from. */
async function listMembers(run: JobRun, from: Place, save: (place: Place) => Promise<void>) {
  const name = `POOL_LISTING#${run.accountNumber}`;
  const { poolId } = from;
  let { edition } = from;
  const members = edition ? await readLargeValue(name, edition, z.array(z.string())) : [];
  for (let { page } = from; ; page++) {
    await save({ poolId, page, edition });
    const listed = await fetchPoolMembersPage(run.starlink, poolId, page);
    members.push(...listed.members);
    if (listed.isLast) return [...new Set(members)];
    edition = await saveLargeValue(name, members, edition);
  }
}

function describe(listed: ListedPool, blocks: PoolBlock[], now: number) {
  return {
    poolId: listed.dataPoolId,
    name: (listed.nickname ?? listed.dataPoolId).slice(0, 200),
    hasAutomaticTopUp: listed.automaticTopUpEnabled,
    isOutOfData: listed.restricted,
    ...poolFigures(blocks, now),
    readAt: toIso(now),
  };
}

/** Starlink gives pools to selected accounts only, and may refuse the others. */
async function readablePools({ starlink }: JobRun): Promise<ListedPool[]> {
  try {
    return await fetchPools(starlink);
  } catch (error) {
    if (isForbidden(error)) return [];
    throw error;
  }
}

async function syncPools(run: JobRun): Promise<void> {
  const { accountNumber, starlink } = run;
  const readAt = Date.now();
  const listed = await readablePools(run);
  const stored = await storedPools(accountNumber);
  if (listed.length === 0 && stored.length === 0) return;
  await forgetPools(stored.filter(({ poolId }) => !listed.some((p) => p.dataPoolId === poolId)));

  const resumed = placeSchema.parse(run.checkpoint);
  const left = listed
    .filter(({ dataPoolId }) => dataPoolId >= resumed.poolId)
    .sort((a, b) => (a.dataPoolId < b.dataPoolId ? -1 : 1));
  const blocks = left.length > 0 ? await fetchPoolBlocks(starlink) : null;
  for (const [done, pool] of left.entries()) {
    const poolId = pool.dataPoolId;
    const from = poolId === resumed.poolId ? resumed : { poolId, page: 0 };
    const progress = { label: 'Reading pools', done, total: left.length };
    const members = await listMembers(run, from, (place) => run.report(progress, place));
    const live = blocks?.get(poolId) ?? [];
    const described = { ...describe(pool, live, readAt), memberCount: members.length };
    await savePool({ ...described, accountNumber }, memberShares(members, live));
  }
  await announce(['pools']);
}

export const poolJobs = { [POOL_SYNC]: syncPools } satisfies Partial<JobHandlers>;

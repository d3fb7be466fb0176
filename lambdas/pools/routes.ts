import { conflict, notFound } from '#shared/api/errors';
import { pageOf, sortBy } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import * as contracts from '#shared/pools/contracts';
import { listAccounts } from '../accounts/account-store';
import { actorOf, auditCommand } from '../audit/audit-log';
import { requestJob } from '../jobs/job-queue';
import { listJobs } from '../jobs/job-store';
import { runCommand } from '../line-commands/run-command';
import { lineRoute } from '../lines/line-route';
import { loadFleet } from '../lines/read-model';
import { announce } from '../platform/events';
import { route } from '../platform/route';
import { starlinkForUser } from '../starlink/client';
import { fetchPools, setAutomaticTopUp } from '../starlink/pool-resources';
import { POOL_SYNC } from './jobs';
import { readMembers, saveTopUpChoice, storedPools, type StoredPool } from './pool-store';

async function requirePool(poolId: string): Promise<StoredPool> {
  const pool = (await storedPools()).find((each) => each.poolId === poolId);
  if (!pool) throw notFound('Pool');
  return pool;
}

export const poolRoutes = [
  route(contracts.listPools, async ({ search, ...paging }) => {
    const pools = sortBy(await storedPools(), (pool) => pool.name);
    const matches = filterBySearch(pools, search, (pool) => [pool.name, pool.poolId]);
    return { ...pageOf(matches, paging), syncs: await listJobs(POOL_SYNC) };
  }),

  route(contracts.syncPools, async () => {
    const requests = await Promise.all(
      (await listAccounts()).map(({ accountNumber }) =>
        requestJob({ kind: POOL_SYNC, accountNumber }),
      ),
    );
    return { syncs: requests.map((request) => request.job) };
  }),

  route(contracts.getPool, async ({ poolId, search, ...paging }) => {
    const pool = await requirePool(poolId);
    const [members, fleet] = await Promise.all([readMembers(pool), loadFleet()]);
    const named = members.map((member) => {
      const line = fleet.linesByNumber.get(member.serviceLineNumber);
      const clientName = fleet.clients.get(line?.clientId ?? '')?.name ?? null;
      return { ...member, nickname: line?.nickname ?? null, clientName };
    });
    const matches = filterBySearch(named, search, (member) => [
      member.nickname,
      member.serviceLineNumber,
      member.clientName,
    ]);
    return { ...pageOf(matches, paging), pool };
  }),

  route(contracts.setPoolTopUp, async ({ poolId, isEnabled }, caller) => {
    const pool = await requirePool(poolId);
    const { accountNumber } = pool;
    const starlink = starlinkForUser(accountNumber, caller);
    const entry = {
      actor: actorOf(caller),
      action: 'pool.top_up_switched',
      subject: { type: 'pool', id: poolId },
      accountNumber,
      before: { hasAutomaticTopUp: pool.hasAutomaticTopUp },
      after: { hasAutomaticTopUp: isEnabled },
    } as const;
    await auditCommand(entry, async () => {
      await setAutomaticTopUp(starlink, poolId, isEnabled);
      const readBack = (await fetchPools(starlink, poolId)).find((p) => p.dataPoolId === poolId);
      if (readBack?.automaticTopUpEnabled === isEnabled) return;
      throw conflict('Starlink took the change, but does not show it yet. Refresh in a while.');
    });
    await saveTopUpChoice(pool, isEnabled);
    await announce(['pools']);
    return { ...pool, hasAutomaticTopUp: isEnabled };
  }),

  lineRoute(contracts.joinPool, async (line, { poolId }, caller) => {
    const { accountNumber } = await requirePool(poolId);
    if (line.accountNumber !== accountNumber) {
      throw conflict('This line is on another Starlink account than the pool');
    }
    await runCommand(caller, line.serviceLineNumber, { type: 'join_pool', dataPoolId: poolId });
    await requestJob({ kind: POOL_SYNC, accountNumber });
    return {};
  }),
];

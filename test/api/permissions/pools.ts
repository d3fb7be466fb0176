import { openPool, readPools } from '../../support/reconciliation';

async function storedPool({ portal }) {
  openPool(portal, 'listed-pool');
  await readPools(portal);
  return { poolId: 'listed-pool' };
}

export const rows = {
  listPools: ['admin'],
  syncPools: ['admin'],
  getPool: ['admin', storedPool],
  setPoolTopUp: ['admin', async (fixture) => ({ ...(await storedPool(fixture)), isEnabled: true })],
};

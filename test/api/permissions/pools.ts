import { openPool, readPools } from '../../support/reconciliation';

async function storedPool({ portal }) {
  openPool(portal, 'listed-pool');
  await readPools(portal);
  return { poolId: 'listed-pool' };
}

export const rows = {
  listPools: ['field-work'],
  syncPools: ['admin'],
  getPool: ['field-work', storedPool],
  joinPool: [
    'admin',
    async (fixture) => ({
      ...(await storedPool(fixture)),
      serviceLineNumber: fixture.portal.lines[12].serviceLineNumber,
    }),
  ],
  setPoolTopUp: ['admin', async (fixture) => ({ ...(await storedPool(fixture)), isEnabled: true })],
};

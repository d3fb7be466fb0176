import { randomUUID } from 'node:crypto';
import { startBatch } from '#shared/batches/contracts';

async function request(fixture) {
  // A client each time, as generated input turns some of these commands into deletions.
  const { clientId } = await fixture.portal.addClient(`Batch ${randomUUID()}`);
  const command = { type: 'assign_lines', clientId };
  return { requestId: randomUUID(), command, serviceLineNumbers: ['SL-0000000-00000-00'] };
}

async function started(fixture) {
  fixture.batch ??= await fixture.portal.admin(startBatch, await request(fixture));
  return { batchId: fixture.batch.batchId };
}

export const rows = {
  startBatch: ['staff', request],
  getBatch: ['staff', started],
  listBatches: ['staff'],
  listBatchItems: ['staff', async (fixture) => ({ ...(await started(fixture)), status: 'failed' })],
  cancelBatch: ['staff', started],
  retryBatch: ['staff', started],
};

import { randomUUID } from 'node:crypto';
import { ApiError, invalidField, notFound } from '#shared/api/errors';
import * as contracts from '#shared/terminals/contracts';
import { splitDevices } from '#shared/terminals/devices';
import { listAccounts } from '../accounts/account-store';
import { resumeBatches } from '../batches/resume-batches';
import { startBatch } from '../batches/start-batch';
import { announce } from '../platform/events';
import { route } from '../platform/route';
import { additionsOfBatch, countAdditions, newestAdditions } from './addition-store';
import { kitBatch } from './kit-batch';

async function chooseAccount(named: string | undefined): Promise<string> {
  const numbers = (await listAccounts()).map((account) => account.accountNumber);
  const [first] = numbers;
  if (!first) throw new ApiError(409, 'not_connected', 'Starlink API credentials not found');
  if (!named && numbers.length > 1)
    throw invalidField('accountNumber', 'Choose the Starlink account to add the kits to');
  if (named && !numbers.includes(named))
    throw invalidField('accountNumber', `Account ${named} is not connected`);
  return named || first;
}

export const kitBatchRoutes = [
  route(contracts.addKits, async ({ kits, accountNumber, requestId = randomUUID() }, caller) => {
    const command = {
      type: kitBatch.type,
      accountNumber: await chooseAccount(accountNumber),
      devices: splitDevices(kits),
    };
    const { batchId } = await startBatch(kitBatch, { requestId, command }, caller);
    await announce(['terminals']);
    return { batchId, items: await additionsOfBatch(batchId) };
  }),

  route(contracts.getKitBatch, async ({ batchId }) => {
    const items = await additionsOfBatch(batchId);
    if (items.length === 0) throw notFound('Batch');
    if (!items.every(contracts.isFinished)) await resumeBatches();
    return { batchId, items };
  }),

  route(contracts.listKitAdditions, async ({ status, page: wanted, limit }) => {
    const counts = await countAdditions();
    const total = status ? counts[status] : Object.values(counts).reduce((sum, each) => sum + each);
    const page = Math.max(1, Math.min(wanted, Math.ceil(total / limit)));
    const items = (await newestAdditions(page * limit, status)).slice((page - 1) * limit);
    return { items, total, page, counts };
  }),
];

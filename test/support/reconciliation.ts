import { assignLines } from '#shared/clients/contracts';
import { syncPools } from '#shared/pools/contracts';
import { getReconciliation, syncStarlinkInvoices } from '#shared/reconciliation/contracts';
import { addPool } from '../../infra/simulator/billing/controls';

export const LOCAL = 'demo-local-priority-terminal-access-fee-usd';
export const BLOCK = 'demo-local-priority-50gb-block-usd';
export const TOP_UP = 'demo-local-priority-50gb-top-up-usd';

/** Resolves to the newest month once the job has ended. */
export async function syncInvoices(portal) {
  await portal.admin(syncStarlinkInvoices);
  await portal.settle();
  const summary = await portal.admin(getReconciliation);
  const failed = summary.syncs.find((sync) => sync.status !== 'succeeded');
  if (failed) throw new Error(`${failed.status} ${failed.error} ${portal.printed.at(-1)}`);
  return summary;
}

export async function addClientOfOld(portal, name, lines) {
  const { clientId } = await portal.addClient(name);
  const serviceLineNumbers = lines.map((line) => line.serviceLineNumber);
  const effectiveAt = '2020-01-01T00:00:00Z';
  await portal.admin(assignLines, { clientId, serviceLineNumbers, effectiveAt });
  return clientId;
}

/** Gives the account a pool of 500 GB a cycle at Starlink. */
export function openPool(portal, dataPoolId, from = portal.clock.now()) {
  const blocks = [{ productId: BLOCK, count: 10 }];
  addPool(portal.store, portal.accountNumber, { dataPoolId, nickname: 'Farms', blocks, from });
}

export async function readPools(portal) {
  await portal.admin(syncPools);
  await portal.settle();
}

import * as contracts from '#shared/requests/contracts';
import { actorOf } from '../audit/audit-log';
import { route } from '../platform/route';
import { cancel } from './cancel-request';
import { approve, resume } from './controls';
import { detailOf, summaryOf } from './describe-request';
import { geocode } from './geocoder';
import { acceptRequest } from './intake';
import { newestRejectedMessages } from './rejected-store';
import type { StoredRequest } from './request';
import { readCounts } from './request-counts';
import { newestRequests, requestsNeedingAdmin, requireRequest } from './request-store';
import { wakeDispatcher } from './wake-dispatcher';

async function dispatched(change: Promise<StoredRequest>) {
  const request = await change;
  await wakeDispatcher();
  return detailOf(request);
}

/** Reads only as far as the page asked for. A page beyond the end gives the last one. */
async function readPage<Item>(
  { page, limit }: { page: number; limit: number },
  total: number,
  readNewest: (count: number) => Promise<Item[]>,
) {
  const shown = Math.max(1, Math.min(page, Math.ceil(total / limit)));
  const items = (await readNewest(shown * limit)).slice((shown - 1) * limit);
  return { items, total, page: shown };
}

export const requestRoutes = [
  route(contracts.submitRequest, (message, caller) =>
    dispatched(acceptRequest(message, actorOf(caller))),
  ),

  route(contracts.getRequest, async ({ requestId }) => detailOf(await requireRequest(requestId))),

  route(contracts.listRequests, async ({ type, status, ...paging }) => {
    const count = await readCounts();
    const counts = {
      pending: count(`${type}_pending`),
      processing: count(`${type}_processing`),
      completed: count(`${type}_completed`),
      failed: count(`${type}_failed`),
      cancelled: count(`${type}_cancelled`),
    };
    const total = status ? counts[status] : Object.values(counts).reduce((a, b) => a + b);
    const page = await readPage(paging, total, (limit) => newestRequests(type, status, limit));
    return {
      ...page,
      items: page.items.map(summaryOf),
      counts,
      rejectedMessages: count('rejected'),
    };
  }),

  route(contracts.listRequestsNeedingAdmin, async () => {
    const { failed, awaitingApproval } = await requestsNeedingAdmin();
    return { failed: failed.map(summaryOf), awaitingApproval: awaitingApproval.map(summaryOf) };
  }),

  route(contracts.listRejectedMessages, async (paging) =>
    readPage(paging, (await readCounts())('rejected'), newestRejectedMessages),
  ),

  route(contracts.approveRequest, ({ requestId }, caller) =>
    dispatched(approve(requestId, actorOf(caller))),
  ),

  route(contracts.cancelRequest, ({ requestId, endLine }, caller) =>
    dispatched(cancel(requestId, endLine, caller)),
  ),

  route(contracts.resumeRequest, ({ requestId, ...input }, caller) =>
    dispatched(resume(requestId, input, actorOf(caller))),
  ),

  route(contracts.geocodeAddress, async ({ address }) => ({ match: await geocode(address) })),
];

import * as contracts from '#shared/requests/contracts';
import { actorOf } from '../audit/audit-log';
import { loadFleet } from '../lines/read-model';
import { route } from '../platform/route';
import { cancel } from './cancel-request';
import { approve, resume } from './controls';
import { detailOf } from './describe-request';
import { geocode } from './geocoder';
import { acceptRequest } from './intake';
import type { StoredRequest } from './request';
import { listOrders, listRejectedMessages, listRequests } from './request-lists';
import { namedSummaries, namesOf } from './request-names';
import { requestsNeedingAdmin, requireRequest } from './request-store';
import { wakeDispatcher } from './wake-dispatcher';

async function described(request: StoredRequest) {
  return detailOf(request, await namesOf(request, await loadFleet()));
}

async function dispatched(change: Promise<StoredRequest>) {
  const request = await change;
  await wakeDispatcher();
  return described(request);
}

export const requestRoutes = [
  route(contracts.submitRequest, (message, caller) =>
    dispatched(acceptRequest(message, actorOf(caller))),
  ),

  route(contracts.getRequest, async ({ requestId }) => described(await requireRequest(requestId))),

  route(contracts.listRequests, listRequests),

  route(contracts.listOrders, listOrders),

  route(contracts.listRequestsNeedingAdmin, async () => {
    const { failed, awaitingApproval } = await requestsNeedingAdmin();
    return {
      failed: await namedSummaries(failed),
      awaitingApproval: await namedSummaries(awaitingApproval),
    };
  }),

  route(contracts.listRejectedMessages, listRejectedMessages),

  route(contracts.approveRequest, ({ requestId, kits }, caller) =>
    dispatched(approve(requestId, kits, actorOf(caller))),
  ),

  route(contracts.cancelRequest, ({ requestId, endLine }, caller) =>
    dispatched(cancel(requestId, endLine, caller)),
  ),

  route(contracts.resumeRequest, ({ requestId, ...input }, caller) =>
    dispatched(resume(requestId, input, actorOf(caller))),
  ),

  route(contracts.geocodeAddress, async ({ address }) => ({ match: await geocode(address) })),
];

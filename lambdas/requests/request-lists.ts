import { pageOf, sortBy } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import {
  REQUESTS_SEARCHED,
  requestStatusSchema,
  type RequestStatus,
} from '#shared/requests/contracts';
import type { RequestType } from '#shared/requests/messages';
import { loadFleet, type Fleet } from '../lines/read-model';
import { newestRejectedMessages } from './rejected-store';
import { lineNumberOf, type StoredRequest } from './request';
import { readCounts } from './request-counts';
import { fleetNamesOf, namedSummaries } from './request-names';
import { newestRequests, requestsNaming } from './request-store';

interface Paging {
  page: number;
  limit: number;
}

interface RequestQuery extends Paging {
  type: RequestType;
  status?: RequestStatus;
  search: string;
}

/** Reads only as far as the page asked for. A page beyond the end gives the last one. */
async function readPage<Item>(
  { page, limit }: Paging,
  total: number,
  readNewest: (count: number) => Promise<Item[]>,
) {
  const shown = Math.max(1, Math.min(page, Math.ceil(total / limit)));
  const items = (await readNewest(shown * limit)).slice((shown - 1) * limit);
  return { items, total, page: shown };
}

function searchedFieldsOf(request: StoredRequest, fleet: Fleet) {
  const { requestId, message } = request;
  const { lineName, clientName } = fleetNamesOf(request, fleet);
  const ids = [requestId, lineNumberOf(request), lineName, clientName];
  switch (message.type) {
    case 'activation':
      return [...ids, message.kitId, message.address, message.productId];
    case 'unlocking':
      return [...ids, message.reason, message.productId];
    case 'address_change':
      return [...ids, message.address];
  }
}

/** Newest first: the recent requests that contain `search`, and any whose whole id it is. */
async function searchRequests(type: RequestType, search: string): Promise<StoredRequest[]> {
  const [recent, named, fleet] = await Promise.all([
    newestRequests(type, undefined, REQUESTS_SEARCHED),
    requestsNaming(search),
    loadFleet(),
  ]);
  const found = [
    ...filterBySearch(recent, search, (each) => searchedFieldsOf(each, fleet)),
    ...named,
  ].filter((request) => request.message.type === type);
  const unique = new Map(found.map((request) => [request.requestId, request]));
  return sortBy([...unique.values()], (request) => Date.parse(request.createdAt), 'desc');
}

export async function listRequests({ type, status, search, ...paging }: RequestQuery) {
  const [stored, found] = await Promise.all([
    readCounts(),
    search ? searchRequests(type, search) : null,
  ]);
  const storedTotal = requestStatusSchema.options.reduce(
    (sum, each) => sum + stored(`${type}_${each}`),
    0,
  );
  const foundWith = (wanted?: RequestStatus) =>
    found?.filter((request) => request.status === (wanted ?? request.status));
  const count = (wanted: RequestStatus) => foundWith(wanted)?.length ?? stored(`${type}_${wanted}`);
  const counts = {
    pending: count('pending'),
    processing: count('processing'),
    completed: count('completed'),
    failed: count('failed'),
    cancelled: count('cancelled'),
  };
  const total = status ? counts[status] : Object.values(counts).reduce((a, b) => a + b);
  const matching = foundWith(status);
  const page = matching
    ? pageOf(matching, paging)
    : await readPage(paging, total, (limit) => newestRequests(type, status, limit));
  return {
    ...page,
    items: await namedSummaries(page.items),
    counts,
    rejectedMessages: stored('rejected'),
    isSearchPartial: found !== null && storedTotal > REQUESTS_SEARCHED,
  };
}

export async function listRejectedMessages(paging: Paging) {
  return readPage(paging, (await readCounts())('rejected'), newestRejectedMessages);
}

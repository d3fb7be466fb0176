import { pageOf } from '#shared/api/lists';
import type { RequestStatus } from '#shared/requests/contracts';
import type { RequestType } from '#shared/requests/messages';
import { summaryOf } from './describe-request';
import { newestRejectedMessages } from './rejected-store';
import { readCounts } from './request-counts';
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

export async function listRequests({ type, status, search, ...paging }: RequestQuery) {
  const [stored, named] = await Promise.all([readCounts(), search ? requestsNaming(search) : null]);
  const found = named?.filter((request) => request.message.type === type);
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
    items: page.items.map(summaryOf),
    counts,
    rejectedMessages: stored('rejected'),
  };
}

export async function listRejectedMessages(paging: Paging) {
  return readPage(paging, (await readCounts())('rejected'), newestRejectedMessages);
}

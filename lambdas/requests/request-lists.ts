import pMap from 'p-map';
import type * as z from 'zod';
import { pageOf, sortBy } from '#shared/api/lists';
import * as contracts from '#shared/requests/contracts';
import type { RequestStatus } from '#shared/requests/contracts';
import { requestTypeSchema, type RequestType } from '#shared/requests/messages';
import { loadFleet } from '../lines/read-model';
import { refreshed } from './directory-store';
import { newestRejectedMessages } from './rejected-store';
import { readCounts } from './request-counts';
import { namedSummaries } from './request-names';
import { searchRequests } from './request-search';
import { newestRequests, requireRequest } from './request-store';

interface Paging {
  page: number;
  limit: number;
}

interface RequestQuery extends Paging {
  types: RequestType[];
  /** Any status if left out. */
  statuses?: RequestStatus[];
  search: string;
}

type Counts = Awaited<ReturnType<typeof readCounts>>;

/** Reads only as far as the page asked for. A page beyond the end gives the last one. */
async function readPage<Item>(
  { page, limit }: Paging,
  total: number,
  readNewest: (count: number) => Promise<Item[]>,
) {
  const shown = Math.max(1, Math.min(page, Math.ceil(total / limit)));
  const items = (await readNewest(shown * limit)).slice((shown - 1) * limit, shown * limit);
  return { items, total, page: shown };
}

function countEach(count: (status: RequestStatus) => number): Record<RequestStatus, number> {
  return {
    pending: count('pending'),
    processing: count('processing'),
    completed: count('completed'),
    failed: count('failed'),
    cancelled: count('cancelled'),
  };
}

const sum = (counts: number[]) => counts.reduce((a, b) => a + b, 0);

async function browse({ types, statuses, ...paging }: RequestQuery, stored: Counts) {
  const counts = countEach((status) => sum(types.map((type) => stored(`${type}_${status}`))));
  const total = sum(statuses?.map((status) => counts[status]) ?? Object.values(counts));
  const readNewest = async (limit: number) => {
    const lists = types.flatMap((type) =>
      statuses
        ? statuses
            .filter((status) => stored(`${type}_${status}`) > 0)
            .map((status) => newestRequests(type, status, limit))
        : newestRequests(type, undefined, limit),
    );
    const requests = (await Promise.all(lists)).flat();
    return sortBy(requests, ({ createdAt }) => Date.parse(createdAt), 'desc');
  };
  return { ...(await readPage(paging, total, readNewest)), counts, isSearchPartial: false };
}

async function searchAll({ types, statuses, search, ...paging }: RequestQuery) {
  const { entries, isPartial } = await searchRequests(types, search, await loadFleet());
  const found = await pMap(entries, refreshed, { concurrency: 8 });
  const counts = countEach((wanted) => found.filter(({ status }) => status === wanted).length);
  const page = pageOf(
    found.filter(({ status }) => statuses?.includes(status) ?? true),
    paging,
  );
  const items = await pMap(page.items, ({ requestId }) => requireRequest(requestId), {
    concurrency: 8,
  });
  return { ...page, items, counts, isSearchPartial: isPartial };
}

async function findRequests(query: RequestQuery) {
  const stored = await readCounts();
  const found = query.search ? await searchAll(query) : await browse(query, stored);
  const items = await namedSummaries(found.items);
  return { ...found, items, rejectedMessages: stored('rejected') };
}

export function listRequests(input: z.output<typeof contracts.listRequests.input>) {
  const { type, status, ...rest } = input;
  return findRequests({ ...rest, types: [type], statuses: status && [status] });
}

export function listOrders({ show, ...rest }: z.output<typeof contracts.listOrders.input>) {
  const statuses = show === 'all' ? undefined : show === 'waiting' ? contracts.WAITING : [show];
  return findRequests({ ...rest, types: requestTypeSchema.options, statuses });
}

export async function listRejectedMessages(paging: Paging) {
  return readPage(paging, (await readCounts())('rejected'), newestRejectedMessages);
}

import pMap from 'p-map';
import * as z from 'zod';
import { requestStatusSchema } from '#shared/requests/contracts';
import { requestTypeSchema, type RequestType } from '#shared/requests/messages';
import { HOUR } from '#shared/time/durations';
import { Cache } from '../platform/cache';
import { commit } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';
import { bytesSchema, packJson, unpackJson } from '../platform/packed-json';
import { IS_NEW } from '../platform/tables';
import { lineNumberOf, type StoredRequest } from './request';
import { requireRequest } from './request-store';

export const ENTRIES_PER_PAGE = 200;

/** What a search needs of a request: a small part of it, so that all of them fit in memory. */
const entrySchema = z.object({
  requestId: z.string(),
  createdAt: z.string(),
  status: requestStatusSchema,
  serviceLineNumber: z.string().nullable(),
  /** Left out where the request did not record it, and the line's present client stands in. */
  clientId: z.string().nullish(),
  fields: z.array(z.string().nullish()),
});
export type DirectoryEntry = z.infer<typeof entrySchema>;

const labelSchema = z.object({
  type: requestTypeSchema,
  page: z.string(),
  edition: z.int(),
  /** The `placeOf` its last request. */
  through: z.string(),
  hasOpen: z.boolean(),
});
type PageLabel = z.infer<typeof labelSchema>;

const labels = defineEntity({
  name: 'Label of a page of the request directory',
  pk: 'REQUEST_DIRECTORY#{type}',
  sk: '{page}',
  schema: labelSchema,
  bound: 'Fixed fields',
});

const pages = defineEntity({
  name: 'Page of the request directory',
  pk: 'REQUEST_DIRECTORY_PAGE#{type}#{page}',
  sk: 'ENTRIES',
  schema: z.object({ entries: bytesSchema }),
  bound: `${ENTRIES_PER_PAGE} requests of under 900 characters each, compressed`,
});

function fieldsOf({ message }: StoredRequest) {
  switch (message.type) {
    case 'activation':
      return [message.serviceLineName, message.kitId, message.address, message.productId];
    case 'unlocking':
      return [message.reason, message.productId];
    case 'address_change':
      return [message.address];
  }
}

export function entryOf(request: StoredRequest): DirectoryEntry {
  const { requestId, createdAt, status, message, facts } = request;
  return {
    requestId,
    createdAt,
    status,
    serviceLineNumber: lineNumberOf(request),
    clientId: message.type === 'activation' ? (message.clientId ?? null) : facts.clientId,
    fields: fieldsOf(request),
  };
}

/** Such a request may have changed since it was filed. */
function isOpen({ status }: DirectoryEntry): boolean {
  return status !== 'completed' && status !== 'cancelled';
}

export async function refreshed(entry: DirectoryEntry): Promise<DirectoryEntry> {
  return isOpen(entry) ? entryOf(await requireRequest(entry.requestId)) : entry;
}

/** Oldest first. */
export function listLabels(type: RequestType): Promise<PageLabel[]> {
  return labels.query({ type });
}

const pageCache = new Cache<DirectoryEntry[]>(HOUR);

export function readEntries({ type, page, edition, through }: PageLabel) {
  const load = async () => {
    const stored = await pages.get({ type, page });
    return stored ? unpackJson(stored.entries, z.array(entrySchema)) : [];
  };
  return pageCache.get(`${type} ${page}`, load, `${edition} ${through}`);
}

export async function readAllEntries(ofPages: PageLabel[]): Promise<DirectoryEntry[]> {
  return (await pMap(ofPages, readEntries, { concurrency: 16 })).flat();
}

/** Fails unless the page is still at `edition`, which is 0 for a new one. */
export async function savePage(
  { edition, ...rest }: Omit<PageLabel, 'hasOpen'>,
  entries: DirectoryEntry[],
): Promise<void> {
  const label = { ...rest, edition: edition + 1, hasOpen: entries.some(isOpen) };
  const { type, page } = label;
  const guard =
    edition === 0
      ? { condition: IS_NEW }
      : { condition: '#edition = :edition', values: { edition } };
  await commit([
    labels.toPut(label, guard),
    pages.toPut({ type, page, entries: packJson(entries) }),
  ]);
}

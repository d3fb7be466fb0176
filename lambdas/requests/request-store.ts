import pMap from 'p-map';
import * as z from 'zod';
import { notFound } from '#shared/api/errors';
import { normaliseDeviceId } from '#shared/fleet/ids';
import type { RequestStatus } from '#shared/requests/contracts';
import { requestTypeSchema, type RequestType } from '#shared/requests/messages';
import { commit, retryingStaleWrites, type Write } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';
import { IS_NEW } from '../platform/tables';
import { outcomeOf } from './describe-request';
import { outboxWrite } from './outbox-store';
import { lineNumberOf, storedRequestSchema, type StoredRequest } from './request';
import { countWrite } from './request-counts';

const requests = defineEntity({
  name: 'Request',
  pk: 'REQUEST#{requestId}',
  sk: 'REQUEST',
  indexes: {
    gsi1: { pk: 'REQUESTS#{type}', sk: '{createdAt}#{reference}', partsOf: indexPartsOf },
    gsi2: { pk: 'REQUESTS#{type}#{status}', sk: '{createdAt}#{reference}', partsOf: indexPartsOf },
  },
  schema: storedRequestSchema,
  bound: "One message of at most 16 KB, and its workflow's fixed steps, which a retry overwrites",
});

function indexPartsOf({ message, status, createdAt, reference }: StoredRequest) {
  return { type: message.type, status, createdAt, reference };
}

const pointerSchema = z.object({ requestId: z.string() });

const queue = defineEntity({
  name: "Request's place in the queue",
  pk: 'REQUEST_QUEUE#{accountNumber}',
  sk: '{paddedPriority}#{createdAt}#{reference}',
  schema: pointerSchema.extend({ notBefore: z.number().optional() }),
  bound: 'One request id',
});

const lookups = defineEntity({
  name: 'Request by its id, kit or line',
  pk: 'REQUESTS_NAMING#{name}',
  sk: '{createdAt}#{reference}',
  schema: pointerSchema,
  bound: 'One request id',
});

export function isQueued(request: StoredRequest | null): boolean {
  return request?.status === 'pending' && !request.awaitingApproval;
}

function namesOf(request: StoredRequest | null): string[] {
  if (!request) return [];
  const { requestId, message } = request;
  const names = [requestId, lineNumberOf(request), 'kitId' in message ? message.kitId : null];
  return [...new Set(names.flatMap((name) => (name ? [normaliseDeviceId(name)] : [])))];
}

/** What must change together with a request: its counts, outcome, turn and lookups. */
function followingWrites(before: StoredRequest | null, after: StoredRequest): Write[] {
  const { requestId, accountNumber, priority, createdAt, reference, status } = after;
  const { type } = after.message;
  const writes: Write[] = [];
  if (before?.status !== status) {
    writes.push(countWrite(`${type}_${status}`, before ? `${type}_${before.status}` : undefined));
    const outcome = outcomeOf(after);
    if (outcome) writes.push(outboxWrite(outcome));
  }
  if (isQueued(before) !== isQueued(after)) {
    const paddedPriority = String(priority).padStart(4, '0');
    const place = { accountNumber, paddedPriority, createdAt, reference, requestId };
    writes.push(
      isQueued(after)
        ? queue.toPut({ ...place, notBefore: after.notBefore })
        : queue.toDelete(place),
    );
  }
  for (const name of namesOf(after).filter((each) => !namesOf(before).includes(each))) {
    writes.push(lookups.toPut({ name, createdAt, reference, requestId }));
  }
  return writes;
}

export function findRequest(requestId: string): Promise<StoredRequest | null> {
  return requests.getWhole({ requestId });
}

export async function requireRequest(requestId: string): Promise<StoredRequest> {
  const request = await findRequest(requestId);
  if (!request) throw notFound('Request');
  return request;
}

function unchanged({ version }: StoredRequest) {
  return { condition: '#version = :version', values: { version } };
}

export function requestUnchangedCheck(request: StoredRequest): Write {
  return requests.toCheck(request, unchanged(request));
}

/** The one way to write a request. Throws `ConditionFailed` unless it is still `before`. */
export async function saveRequest(
  before: StoredRequest | null,
  changed: StoredRequest,
  writes: Write[] = [],
): Promise<StoredRequest> {
  const after = { ...changed, version: (before?.version ?? 0) + 1, updatedAt: Date.now() };
  const guard = before ? unchanged(before) : { condition: IS_NEW };
  const others = [...followingWrites(before, after), ...writes];
  if (others.length === 0) await requests.put(after, guard);
  else await commit([requests.toPut(after, guard), ...others]);
  return after;
}

/** `change` runs again if another writer came first, and returns null to leave the request alone. */
export function changeRequest(
  requestId: string,
  change: (request: StoredRequest) => { request: StoredRequest; writes?: Write[] } | null,
): Promise<StoredRequest> {
  return retryingStaleWrites(async () => {
    const stored = await requireRequest(requestId);
    const changed = change(stored);
    return changed ? saveRequest(stored, changed.request, changed.writes) : stored;
  });
}

/** An account's requests that may start, in the order that they should. */
export function queuedRequests(accountNumber: string) {
  return queue.rows({ accountNumber }, { pageSize: 50 });
}

export function newestRequests(type: RequestType, status?: RequestStatus, limit?: number) {
  const index = status ? 'gsi2' : 'gsi1';
  return requests.indexQuery(index, { type, status }, { descending: true, limit });
}

/** Its place among the requests of its type, by age. */
export function placeOf({ createdAt, reference }: StoredRequest): string {
  return `${createdAt}#${reference}`;
}

/** The requests that came after a place, or all of them. Oldest first, unless `descending`. */
export function requestsAfter(type: RequestType, place = '', { descending = false } = {}) {
  // Both ends are included. A space sorts before every character of a place, and a tilde after.
  const between: [string, string] = [`${place} `, '~'];
  return requests.indexRows('gsi1', { type }, { between, descending, pageSize: 200 });
}

/** The requests with this whole id, kit or line number, newest first. */
export async function requestsNaming(name: string): Promise<StoredRequest[]> {
  const pointers = await lookups.query({ name: normaliseDeviceId(name) }, { descending: true });
  return pMap(pointers, ({ requestId }) => requireRequest(requestId), { concurrency: 8 });
}

/** Four index queries, which read only failed requests and pending unlockings. */
export async function requestsNeedingAdmin() {
  const [pending, ...failed] = await Promise.all([
    newestRequests('unlocking', 'pending'),
    ...requestTypeSchema.options.map((type) => newestRequests(type, 'failed')),
  ]);
  return {
    failed: failed.flat(),
    awaitingApproval: pending.filter((request) => request.awaitingApproval),
  };
}

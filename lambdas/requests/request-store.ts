import pMap from 'p-map';
import * as z from 'zod';
import { notFound } from '#shared/api/errors';
import { normaliseDeviceId } from '#shared/fleet/ids';
import type { RequestStatus } from '#shared/requests/contracts';
import { requestTypeSchema, type RequestType } from '#shared/requests/messages';
import { commit, retryingStaleWrites, type Write } from '../platform/dynamo';
import { IS_NEW, mainTable } from '../platform/tables';
import { outcomeOf } from './describe-request';
import { outboxWrite } from './outbox-store';
import { lineNumberOf, storedRequestSchema, type StoredRequest } from './request';
import { countWrite } from './request-counts';

const QUEUE = 'REQUEST_QUEUE';

const pointerSchema = z.object({ requestId: z.string() });

function keyOf(requestId: string) {
  return { pk: `REQUEST#${requestId}`, sk: 'REQUEST' };
}

function itemOf(request: StoredRequest) {
  const byType = `REQUESTS#${request.message.type}`;
  const order = `${request.createdAt}#${request.reference}`;
  return {
    ...keyOf(request.requestId),
    gsi1pk: byType,
    gsi1sk: order,
    gsi2pk: `${byType}#${request.status}`,
    gsi2sk: order,
    ...request,
  };
}

export function isQueued(request: StoredRequest | null): boolean {
  return request?.status === 'pending' && !request.awaitingApproval;
}

function lookupKey(name: string): string {
  return `REQUESTS_NAMING#${normaliseDeviceId(name)}`;
}

function lookupKeysOf(request: StoredRequest | null): string[] {
  if (!request) return [];
  const { requestId, message } = request;
  const names = [requestId, lineNumberOf(request), 'kitId' in message ? message.kitId : null];
  return [...new Set(names.flatMap((name) => (name ? [lookupKey(name)] : [])))];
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
    const sk = `${String(priority).padStart(4, '0')}#${createdAt}#${reference}`;
    const key = { pk: `${QUEUE}#${accountNumber}`, sk };
    writes.push(isQueued(after) ? mainTable.toPut({ ...key, requestId }) : mainTable.toDelete(key));
  }
  for (const pk of lookupKeysOf(after).filter((key) => !lookupKeysOf(before).includes(key))) {
    writes.push(mainTable.toPut({ pk, sk: `${createdAt}#${reference}`, requestId }));
  }
  return writes;
}

export function findRequest(requestId: string): Promise<StoredRequest | null> {
  return mainTable.get(keyOf(requestId), storedRequestSchema);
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
  return mainTable.toCheck(keyOf(request.requestId), unchanged(request));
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
  if (others.length === 0) await mainTable.put(itemOf(after), guard);
  else await commit([mainTable.toPut(itemOf(after), guard), ...others]);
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
  const query = { pk: `${QUEUE}#${accountNumber}`, pageSize: 8 };
  return mainTable.rows(query, pointerSchema);
}

export function newestRequests(type: RequestType, status?: RequestStatus, limit?: number) {
  const source = status
    ? { index: 'gsi2' as const, pk: `REQUESTS#${type}#${status}` }
    : { index: 'gsi1' as const, pk: `REQUESTS#${type}` };
  return mainTable.query({ ...source, descending: true, limit }, storedRequestSchema);
}

/** The requests with this whole id, kit or line number, newest first. */
export async function requestsNaming(name: string): Promise<StoredRequest[]> {
  const pointers = await mainTable.query({ pk: lookupKey(name), descending: true }, pointerSchema);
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

import { createHash, randomUUID } from 'node:crypto';
import { idOf, may, type Principal } from '#shared/access/principal';
import { ApiError, conflict, invalidField, notFound } from '#shared/api/errors';
import { hasEnded, MAX_BATCH_ITEMS } from '#shared/batches/batch';
import { splitIntoParts } from '#shared/batches/parts';
import { toIso } from '#shared/time/durations';
import { actorOf, auditWrite } from '../audit/audit-log';
import { requestJob } from '../jobs/job-queue';
import { announce } from '../platform/events';
import type { BatchKind, Targets } from './batch-kind';
import {
  findBatch,
  findRequest,
  insertBatch,
  type RequestKey,
  type StoredBatch,
} from './batch-store';
import { inputsFrom, readResults, saveInputs } from './item-store';

type Request = RequestKey & { fingerprint: string };
type Plan = Pick<StoredBatch, 'command' | 'title' | 'retryOf'> & { items: unknown[] };

export async function requireBatch(batchId: string): Promise<StoredBatch> {
  const batch = await findBatch(batchId);
  if (!batch) throw notFound('Batch');
  return batch;
}

async function startedBy(request: Request): Promise<StoredBatch | null> {
  const first = await findRequest(request);
  if (!first) return null;
  if (first.fingerprint !== request.fingerprint) {
    throw conflict('This requestId was already used for a different batch');
  }
  return requireBatch(first.batchId);
}

async function create(
  kind: BatchKind,
  { items, ...plan }: Plan,
  request: Request,
  principal: Principal,
): Promise<StoredBatch> {
  if (items.length > MAX_BATCH_ITEMS) {
    throw invalidField('command', `A batch takes at most ${MAX_BATCH_ITEMS} items`);
  }
  const now = Date.now();
  const batchId = `${now}-${randomUUID()}`;
  const parts = splitIntoParts(items);
  const batch: StoredBatch = {
    ...plan,
    batchId,
    actor: actorOf(principal),
    createdAt: toIso(now),
    finishedAt: null,
    stopReason: null,
    retriedAs: null,
    total: items.length,
    partSizes: parts.map((part) => part.length),
    done: 0,
    attempts: 0,
    resultCounts: { succeeded: 0, failed: 0, unconfirmed: 0, skipped: 0 },
  };
  const audit = auditWrite({
    actor: batch.actor,
    action: 'batch.started',
    subject: { type: 'batch', id: batchId },
    after: { ...plan, total: batch.total },
  });
  const ownWrites = kind.startWrites?.(plan.command, { batchId, items }, principal) ?? [];

  // The inputs go first, so that a batch is never seen without them.
  await saveInputs(batch, parts);
  if (await insertBatch(batch, request, [audit, ...ownWrites])) return batch;
  const rival = await startedBy(request);
  if (!rival) throw new Error(`The batch ${batchId} could be neither stored nor found`);
  return rival;
}

export function requireAllowed(kind: BatchKind, principal: Principal): void {
  if (!may(principal, kind.permission)) {
    throw new ApiError(403, 'forbidden', 'Your role does not allow this');
  }
}

async function startOnce(
  kind: BatchKind,
  request: Request,
  principal: Principal,
  plan: () => Promise<Plan>,
): Promise<StoredBatch> {
  requireAllowed(kind, principal);
  const batch =
    (await startedBy(request)) ?? (await create(kind, await plan(), request, principal));
  if (!hasEnded(batch)) await requestJob({ kind: 'batches' });
  await announce(['batches']);
  return batch;
}

/** Starts a batch, or answers with the one that this caller's `requestId` has started. */
export function startBatch(
  kind: BatchKind,
  wanted: { requestId: string; command: StoredBatch['command'] } & Partial<Targets>,
  principal: Principal,
): Promise<StoredBatch> {
  const { requestId, command, serviceLineNumbers = [], uploadIds = [], previewId } = wanted;
  const content = JSON.stringify([command, serviceLineNumbers, uploadIds]);
  const fingerprint = createHash('sha256').update(content).digest('hex');
  const request = { callerId: idOf(principal) ?? 'system', requestId, fingerprint };
  return startOnce(kind, request, principal, async () => {
    const targets = { serviceLineNumbers, uploadIds, previewId };
    const { title, items, preview } = await kind.plan(command, targets, principal);
    if (previewId !== undefined && previewId !== preview?.previewId) {
      throw conflict('The lines or their prices have changed since the preview. Nothing was done.');
    }
    return { title, items, command, retryOf: null };
  });
}

async function failedItemsOf(batch: StoredBatch): Promise<unknown[]> {
  const failed = new Set((await readResults(batch.batchId, 'failed')).map((each) => each.position));
  const items = [];
  for await (const { position, item } of inputsFrom(batch, 0)) {
    if (failed.has(position)) items.push(item);
  }
  return items;
}

/** A batch has one retry, whoever asks and however often, or a failed item could be done twice. */
export function retryFailed(kind: BatchKind, batch: StoredBatch, principal: Principal) {
  const { batchId, command, title } = batch;
  if (!hasEnded(batch)) throw conflict('This batch is still running');
  if (batch.resultCounts.failed === 0) throw conflict('No item of this batch failed');
  const request = { callerId: 'retry', requestId: batchId, fingerprint: batchId };
  return startOnce(kind, request, principal, async () => ({
    command,
    title,
    items: await failedItemsOf(batch),
    retryOf: batchId,
  }));
}

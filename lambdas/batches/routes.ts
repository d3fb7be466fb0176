import { idOf, may, seesAllClients, type Principal } from '#shared/access/principal';
import { conflict, notFound } from '#shared/api/errors';
import { hasEnded, type BatchItem, type ItemStatus } from '#shared/batches/batch';
import * as contracts from '#shared/batches/contracts';
import { actorOf } from '../audit/audit-log';
import { requestJob } from '../jobs/job-queue';
import { announce } from '../platform/events';
import { route, type Route } from '../platform/route';
import { kindOf, type BatchKind } from './batch-kind';
import { batchesFrom, type StoredBatch } from './batch-store';
import { dryRun } from './dry-run';
import { inputsFrom, readResults } from './item-store';
import { progressOf } from './progress';
import { resumeBatches } from './resume-batches';
import { stopBatch } from './run-slice';
import { requireBatch, retryFailed, startBatch } from './start-batch';

function canSee(caller: Principal, { actor }: StoredBatch, kind: BatchKind): boolean {
  const isOwn = idOf(caller) === (actor.userId ?? actor.keyId);
  return may(caller, kind.permission) && (isOwn || seesAllClients(caller));
}

async function readItems(
  batch: StoredBatch,
  kind: BatchKind,
  { status, from, limit }: { status: ItemStatus; from: number; limit: number },
): Promise<BatchItem[]> {
  if (status !== 'pending' && status !== 'cancelled') {
    return readResults(batch.batchId, status, { from, limit });
  }
  if (progressOf(batch, kind).counts[status] === 0) return [];
  const items: BatchItem[] = [];
  for await (const { position, item } of inputsFrom(batch, Math.max(from, batch.done))) {
    items.push({ position, label: kind.labelOf(item), status, message: null, detail: {} });
    if (items.length === limit) break;
  }
  return items;
}

export function batchRoutes(kinds: BatchKind[]): Route[] {
  async function requireVisible(caller: Principal, batchId: string) {
    const batch = await requireBatch(batchId);
    const kind = kindOf(kinds, batch.command);
    if (!canSee(caller, batch, kind)) throw notFound('Batch');
    return { batch, kind };
  }

  return [
    route(contracts.startBatch, async (request, caller) => {
      const kind = kindOf(kinds, request.command);
      if (request.dryRun) return dryRun(kind, request, caller);
      return progressOf(await startBatch(kind, request, caller), kind);
    }),

    route(contracts.getBatch, async ({ batchId }, caller) => {
      const { batch, kind } = await requireVisible(caller, batchId);
      if (!hasEnded(batch)) await resumeBatches();
      return progressOf(batch, kind);
    }),

    route(contracts.listBatches, async ({ cursor, limit }, caller) => {
      const items = [];
      for await (const batch of batchesFrom(cursor)) {
        const kind = kindOf(kinds, batch.command);
        if (!canSee(caller, batch, kind)) continue;
        if (items.length === limit) return { items, nextCursor: batch.batchId };
        items.push(progressOf(batch, kind));
      }
      return { items, nextCursor: null };
    }),

    route(contracts.listBatchItems, async ({ batchId, status, cursor, limit }, caller) => {
      const { batch, kind } = await requireVisible(caller, batchId);
      const items = await readItems(batch, kind, { status, from: cursor, limit: limit + 1 });
      return { items: items.slice(0, limit), nextCursor: items[limit]?.position ?? null };
    }),

    route(contracts.cancelBatch, async ({ batchId }, caller) => {
      const { batch, kind } = await requireVisible(caller, batchId);
      if (hasEnded(batch)) return progressOf(batch, kind);
      if (kind.mustFinish) throw conflict('This batch cannot be stopped halfway');
      await stopBatch(batch, actorOf(caller), `Cancelled by ${caller.name}`);
      await requestJob({ kind: 'batches' });
      await announce(['batches']);
      return progressOf(await requireBatch(batchId), kind);
    }),

    route(contracts.retryBatch, async ({ batchId }, caller) => {
      const { batch, kind } = await requireVisible(caller, batchId);
      return progressOf(await retryFailed(kind, batch, caller), kind);
    }),
  ];
}

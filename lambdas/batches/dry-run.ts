import type { Principal } from '#shared/access/principal';
import { invalidField } from '#shared/api/errors';
import type { Batch } from '#shared/batches/batch';
import type { BatchRequest } from '#shared/batches/contracts';
import { PREVIEW_PAGE_SIZE, type BatchPreview } from '#shared/batches/preview';
import { toIso } from '#shared/time/durations';
import type { BatchKind } from './batch-kind';
import { requireAllowed } from './start-batch';

/** Stores nothing and leaves the `requestId` free. It answers in a batch's shape, with no id. */
export async function dryRun(
  kind: BatchKind,
  { command, serviceLineNumbers, uploadIds, previewPage }: BatchRequest,
  principal: Principal,
): Promise<Batch & { preview: BatchPreview }> {
  requireAllowed(kind, principal);
  const targets = { serviceLineNumbers, uploadIds };
  const { title, items, preview } = await kind.plan(command, targets, principal);
  if (!preview) throw invalidField('dryRun', 'This command has no dry run');
  const now = toIso(Date.now());
  const first = (previewPage - 1) * PREVIEW_PAGE_SIZE;
  return {
    batchId: '',
    type: command.type,
    title,
    startedBy: principal.name,
    createdAt: now,
    finishedAt: now,
    status: 'dry_run',
    stopReason: null,
    canCancel: false,
    retryOf: null,
    retriedAs: null,
    total: items.length,
    counts: { pending: 0, succeeded: 0, failed: 0, unconfirmed: 0, skipped: 0, cancelled: 0 },
    preview: { ...preview, lines: preview.lines.slice(first, first + PREVIEW_PAGE_SIZE) },
  };
}

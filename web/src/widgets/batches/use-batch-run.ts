import { useRef, useState } from 'react';
import type * as z from 'zod';
import { messageOf } from '#shared/api/errors';
import { hasEnded, type Batch, type BatchItem, type ItemStatus } from '#shared/batches/batch';
import { getBatch, listBatchItems, startBatch } from '#shared/batches/contracts';
import { SECOND } from '#shared/time/durations';
import { callApi } from '../../lib/api';

export type WantedBatch = Omit<z.input<typeof startBatch.input>, 'requestId'>;

const MAX_MISSED_POLLS = 5;

async function follow(started: Batch, onProgress: (batch: Batch) => void): Promise<Batch> {
  let batch = started;
  let missed = 0;
  for (let polls = 1; !hasEnded(batch); polls++) {
    onProgress(batch);
    // Most batches are short, so the first looks come quickly.
    await new Promise((resolve) => setTimeout(resolve, Math.min(polls * 200, 2 * SECOND)));
    try {
      batch = await callApi(getBatch, { batchId: batch.batchId });
      missed = 0;
    } catch (error) {
      if (++missed < MAX_MISSED_POLLS) continue;
      const message = `The work goes on, and Batch History shows it. Its progress could not be read: ${messageOf(error)}`;
      throw new Error(message, { cause: error });
    }
  }
  return batch;
}

/** `run` starts a batch and resolves when it has ended. Until then, `running` is its progress. */
export function useBatchRun() {
  const [running, setRunning] = useState<Batch | null>(null);
  // After a lost reply, the same request goes out under the same id, and starts nothing new.
  const unanswered = useRef<{ content: string; requestId: string } | null>(null);

  async function run(wanted: WantedBatch): Promise<Batch> {
    const content = JSON.stringify(wanted);
    if (unanswered.current?.content !== content) {
      unanswered.current = { content, requestId: crypto.randomUUID() };
    }
    const { requestId } = unanswered.current;
    try {
      const ended = await follow(await callApi(startBatch, { ...wanted, requestId }), setRunning);
      unanswered.current = null;
      return ended;
    } finally {
      setRunning(null);
    }
  }
  return { run, running };
}

export async function fetchBatchItems(
  { batchId, counts }: Batch,
  statuses: readonly ItemStatus[],
): Promise<BatchItem[]> {
  const items: BatchItem[] = [];
  for (const status of statuses.filter((each) => counts[each] > 0)) {
    let cursor: number | null = 0;
    while (cursor !== null) {
      const page: z.output<typeof listBatchItems.output> = await callApi(listBatchItems, {
        batchId,
        status,
        cursor,
        limit: 1000,
      });
      items.push(...page.items);
      cursor = page.nextCursor;
    }
  }
  return items;
}

import * as z from 'zod';
import {
  batchItemSchema,
  MAX_BATCH_ITEMS,
  type BatchItem,
  type ResultStatus,
} from '#shared/batches/batch';
import type { Write } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';
import { expiryOf, KEPT_FOR, type StoredBatch } from './batch-store';

/** Writing a row for each of 30,000 items would outlast the request, so inputs are stored in parts. */
const inputs = defineEntity({
  name: "A part of a batch's items, as they were asked for",
  pk: 'BATCH_INPUT#{batchId}#{part}',
  sk: 'INPUT',
  schema: z.object({ json: z.string(), createdAt: z.string() }),
  expiry: { after: KEPT_FOR, at: (row) => expiryOf(row) },
  bound: '100,000 characters a part',
});

/** Written once, so the status can be in the key, and the failed are found without reading the rest. */
const results = defineEntity({
  name: "The result of a batch's item",
  pk: 'BATCH_RESULT#{batchId}',
  sk: '{status}#{place}',
  schema: batchItemSchema.extend({ createdAt: z.string() }),
  expiry: { after: KEPT_FOR, at: (row) => expiryOf(row) },
  bound: 'One item',
});

function placeOf(position: number): string {
  return String(position).padStart(6, '0');
}

export function saveInputs({ batchId, createdAt }: StoredBatch, parts: unknown[][]): Promise<void> {
  return inputs.putAll(
    parts.map((items, part) => ({ batchId, part, createdAt, json: JSON.stringify(items) })),
  );
}

/** The batch's items from a position on, read part by part as the caller asks for them. */
export async function* inputsFrom({ batchId, partSizes }: StoredBatch, from: number) {
  let end = 0;
  for (const [part, size] of partSizes.entries()) {
    const start = end;
    end += size;
    if (end <= from) continue;
    const stored = await inputs.get({ batchId, part });
    if (!stored) throw new Error(`Part ${part} of the batch ${batchId} is missing`);
    const items = z.array(z.unknown()).parse(JSON.parse(stored.json));
    for (let position = Math.max(start, from); position < end; position++) {
      yield { position, item: items[position - start] };
    }
  }
}

export function resultWrite({ batchId, createdAt }: StoredBatch, result: BatchItem): Write {
  return results.toPut({ ...result, batchId, createdAt, place: placeOf(result.position) });
}

export function readResults(
  batchId: string,
  status: ResultStatus,
  { from = 0, limit }: { from?: number; limit?: number } = {},
): Promise<BatchItem[]> {
  const keyAt = (position: number) => `${status}#${placeOf(position)}`;
  return results.query({ batchId }, { between: [keyAt(from), keyAt(MAX_BATCH_ITEMS)], limit });
}

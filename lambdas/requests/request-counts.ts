import { randomInt } from 'node:crypto';
import * as z from 'zod';
import type { RequestStatus } from '#shared/requests/contracts';
import type { RequestType } from '#shared/requests/messages';
import type { Write } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';

const counts = defineEntity({
  name: 'Request counts',
  pk: 'REQUEST_COUNTS',
  sk: '{shard}',
  schema: z.record(z.string(), z.unknown()),
  bound: 'One counter for each type and status, and one for rejected messages: under 1 KB',
});

/** Transactions on one item cancel each other, so each count is spread over several. */
const SHARDS = 8;

type Counted = `${RequestType}_${RequestStatus}` | 'rejected';

/** Adds one to a count, and takes one from the count that it came `from`. */
export function countWrite(to: Counted, from?: Counted): Write {
  const expression = from ? `ADD #${to} :up, #${from} :down` : `ADD #${to} :up`;
  return counts.toUpdate({ shard: randomInt(SHARDS) }, expression, {
    values: { up: 1, down: -1 },
  });
}

export async function readCounts(): Promise<(name: Counted) => number> {
  const shards = await counts.query({});
  return (name) => shards.reduce((sum, shard) => sum + Number(shard[name] ?? 0), 0);
}

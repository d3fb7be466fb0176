import * as z from 'zod';
import { ownerSchema, type Owner } from '#shared/attention/contracts';
import { DAY } from '#shared/time/durations';
import type { Write } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';

const KEPT_FOR = 90 * DAY;

const ownershipSchema = z.object({ rowId: z.string(), owner: ownerSchema, at: z.number() });
export type Ownership = z.infer<typeof ownershipSchema>;

const ownerships = defineEntity({
  name: 'Owner of a row of Needs Attention',
  pk: 'ATTENTION_OWNERS',
  sk: '{rowId}',
  onlyInKey: ['rowId'],
  schema: ownershipSchema,
  expiry: { after: '90 days', at: ({ at }) => at + KEPT_FOR },
  bound: 'Fixed fields',
});

/** By row id. */
export async function listOwnerships(): Promise<Map<string, Ownership>> {
  const kept = (await ownerships.query({})).filter(({ at }) => at + KEPT_FOR > Date.now());
  return new Map(kept.map((ownership) => [ownership.rowId, ownership]));
}

export function ownerWrite(rowId: string, owner: Owner | null): Write {
  if (!owner) return ownerships.toDelete({ rowId });
  return ownerships.toPut({ rowId, owner, at: Date.now() });
}

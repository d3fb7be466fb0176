import { createHash } from 'node:crypto';
import * as z from 'zod';
import { entrySchema, type Entry } from '#shared/ledger/entry';
import { ledgerOf, type Ledger } from '#shared/ledger/ledger';
import { groupBy } from '../platform/chunks';
import type { Write } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';
import { bytesSchema, packJson, unpackWhole } from '../platform/packed-json';
import { IS_NEW } from '../platform/tables';

/** Both numbers are part of the stored keys, so changing either takes a migration. */
const SHARDS = 64;
const ENTRIES_PER_PAGE = 50;

const pages = defineEntity({
  name: "Page of a client's ledger",
  pk: 'LEDGER#{shard}',
  sk: '{clientId}#{page}',
  schema: z.object({ clientId: z.string(), count: z.int(), entries: bytesSchema }),
  bound: '50 compressed entries, and the write-backs that came with the last',
});

const shardVersions = defineEntity({
  name: 'Version of a shard of ledgers',
  pk: 'LEDGER_SHARDS',
  sk: '{shard}',
  schema: z.object({ shard: z.string(), version: z.int() }),
  bound: 'One number',
});

/** `lastPage` is what a write needs in order to notice that someone else booked first. */
export interface StoredLedger extends Ledger {
  lastPage: { position: number; count: number };
}

function shardOf(clientId: string): string {
  return String(createHash('sha256').update(clientId).digest().readUInt8() % SHARDS);
}

function unpack(clientId: string, stored: { count: number; entries: Uint8Array }[]): StoredLedger {
  const entries = stored.flatMap((page) => unpackWhole(page.entries, z.array(entrySchema)));
  const lastPage = { position: Math.max(stored.length - 1, 0), count: stored.at(-1)?.count ?? 0 };
  return { ...ledgerOf(clientId, entries), lastPage };
}

export async function readLedger(clientId: string): Promise<StoredLedger> {
  return unpack(clientId, await pages.query({ shard: shardOf(clientId), clientId }));
}

export async function readShard(shard: string): Promise<Ledger[]> {
  const byClient = groupBy(await pages.query({ shard }), (page) => page.clientId);
  return [...byClient].map(([clientId, stored]) => unpack(clientId, stored));
}

export const readShardVersions = () => shardVersions.query({});

/** Fails with `ConditionFailed` if anything was added since the ledger was read. */
export function appendWrites(ledger: StoredLedger, added: Entry[]): Write[] {
  const { clientId, lastPage } = ledger;
  const shard = shardOf(clientId);
  const isFull = lastPage.count >= ENTRIES_PER_PAGE;
  const kept = isFull ? [] : ledger.entries.slice(ledger.entries.length - lastPage.count);
  const entries = [...kept, ...added];
  const page = String(lastPage.position + (isFull ? 1 : 0)).padStart(6, '0');
  const guard =
    kept.length === 0
      ? { condition: IS_NEW }
      : { condition: '#count = :count', values: { count: kept.length } };
  return [
    pages.toPut(
      { shard, clientId, page, count: entries.length, entries: packJson(entries) },
      guard,
    ),
    shardVersions.toUpdate({ shard }, 'ADD #version :one', { values: { one: 1 } }),
  ];
}

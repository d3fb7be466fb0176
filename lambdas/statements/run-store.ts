import pMap from 'p-map';
import * as z from 'zod';
import { conflict } from '#shared/api/errors';
import { sellableSchema } from '#shared/statements/price-contracts';
import {
  clientStatementSchema,
  flagSchema,
  namedRowSchema,
  rowSchema,
} from '#shared/statements/statement';
import { chunks } from '../platform/chunks';
import { succeeds, type Write } from '../platform/dynamo';
import { bytesSchema, packJson, unpackJson } from '../platform/packed-json';
import { EXISTS, IS_NEW, mainTable } from '../platform/tables';
import { ledgerSchema, type Ledger } from './ledger';
import type { StoredMonth } from './month-store';

/** Runs that are not finalised. Only a run that is listed here is ever deleted. */
const DISPOSABLE = 'STATEMENT_RUNS';

/** Under DynamoDB's 400 KB even with the longest names and no compression. */
const ITEMS_PER_PART = 200;

const partitionOf = (runId: string) => `STATEMENT_RUN#${runId}`;

export async function registerRun(runId: string): Promise<void> {
  await succeeds(mainTable.put({ pk: DISPOSABLE, sk: runId }, { condition: IS_NEW }));
}

/** Belongs with publishing a run: it fails if the run's deletion has begun. */
export function keepRunWrite(runId: string, isFinal: boolean): Write {
  const key = { pk: DISPOSABLE, sk: runId };
  const guard = {
    condition: `${EXISTS} AND attribute_not_exists(#isDiscarded)`,
    orElse: conflict('A newer calculation replaced this one'),
  };
  return isFinal ? mainTable.toDelete(key, guard) : mainTable.toCheck(key, guard);
}

/** Deletes replaced drafts, and what failed runs left behind. */
export async function discardRunsExcept(
  kept: (string | undefined)[],
  keepAlive: () => Promise<void>,
) {
  const keySchema = z.object({ pk: z.string(), sk: z.string() });
  for (const key of await mainTable.query({ pk: DISPOSABLE }, keySchema)) {
    if (kept.includes(key.sk)) continue;
    const guard = { condition: EXISTS, values: { yes: true } };
    if (!(await succeeds(mainTable.update(key, 'SET #isDiscarded = :yes', guard)))) continue;
    for (const some of chunks(await mainTable.query({ pk: partitionOf(key.sk) }, keySchema), 100)) {
      await mainTable.deleteAll(some);
      await keepAlive();
    }
    await mainTable.delete(key);
  }
}

const resultSchema = z.object({
  rows: z.array(rowSchema),
  flags: z.array(flagSchema),
  unpriced: z.array(sellableSchema),
});
type Result = z.infer<typeof resultSchema>;

/** Rows and the ledger that counts them are one item, written once, so they cannot disagree. */
export async function saveBatch(runId: string, name: string, ledgers: Ledger[], result: Result) {
  const key = { pk: partitionOf(runId), sk: `BATCH#${name}` };
  const item = { ...key, ledgers: packJson(ledgers), result: packJson(result) };
  await succeeds(mainTable.put(item, { condition: IS_NEW }));
}

export async function readLedgers(runId: string, name: string): Promise<Ledger[]> {
  const key = { pk: partitionOf(runId), sk: `BATCH#${name}` };
  const item = await mainTable.get(key, z.object({ ledgers: bytesSchema }));
  return item ? unpackJson(item.ledgers, z.array(ledgerSchema)) : [];
}

export async function* batchResults(runId: string): AsyncGenerator<Result> {
  const query = { pk: partitionOf(runId), prefix: 'BATCH#' };
  for await (const item of mainTable.rows(query, z.object({ result: bytesSchema }))) {
    yield unpackJson(item.result, resultSchema);
  }
}

type Edition = Pick<StoredMonth, 'runId' | 'edition'>;

/** A list of any length, stored in parts so that a page reads only its own. */
function storedList<Item>(name: string, schema: z.ZodType<Item>) {
  const keyOf = ({ runId, edition }: Edition, part: number) => ({
    pk: partitionOf(runId),
    sk: `LIST#${edition}#${name}#${String(part).padStart(6, '0')}`,
  });
  return {
    async save(edition: Edition, items: Item[]): Promise<void> {
      const put = (part: Item[], number: number) =>
        mainTable.put({ ...keyOf(edition, number), packed: packJson(part) });
      await pMap(chunks(items, ITEMS_PER_PART), put, { concurrency: 4 });
    },
    async read(edition: Edition, offset: number, count: number): Promise<Item[]> {
      if (count <= 0) return [];
      const first = keyOf(edition, Math.floor(offset / ITEMS_PER_PART));
      const last = keyOf(edition, Math.floor((offset + count - 1) / ITEMS_PER_PART));
      const parts = await mainTable.query(
        { pk: first.pk, between: [first.sk, last.sk] },
        z.object({ packed: bytesSchema }),
      );
      const skipped = offset % ITEMS_PER_PART;
      return parts
        .flatMap((part) => unpackJson(part.packed, z.array(schema)))
        .slice(skipped, skipped + count);
    },
  };
}

/** Each client's rows are consecutive in `storedRows`, from its `offset`. */
export const storedClients = storedList(
  'CLIENTS',
  clientStatementSchema.extend({ offset: z.int(), rowCount: z.int() }),
);
export const storedRows = storedList('ROWS', namedRowSchema);
export const storedFlags = storedList('FLAGS', flagSchema);

/** Resolves to who pays for a block that several lines report: the first to ask, for good. */
export async function claimSharedBlock(blockId: string, claimant: string): Promise<string> {
  const key = { pk: `STATEMENT_BLOCK#${blockId}`, sk: 'PAYER' };
  const item = await mainTable.update(key, 'SET #payer = if_not_exists(#payer, :claimant)', {
    values: { claimant },
  });
  return z.object({ payer: z.string() }).parse(item).payer;
}

import pMap from 'p-map';
import * as z from 'zod';
import { conflict } from '#shared/api/errors';
import { sellableSchema } from '#shared/statements/price-contracts';
import {
  clientStatementSchema,
  correctionSchema,
  flagSchema,
  namedRowSchema,
  rowSchema,
} from '#shared/statements/statement';
import { chunks } from '../platform/chunks';
import { succeeds, type Write } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';
import { bytesSchema, packJson, unpackJson } from '../platform/packed-json';
import { EXISTS, IS_NEW } from '../platform/tables';
import { tallySchema, type Tally } from './tally';
import type { StoredMonth } from './month-store';

/** Under DynamoDB's 400 KB even with the longest names and no compression. */
const ITEMS_PER_PART = 200;

/** Only a run that is listed here is ever deleted. */
const disposableRuns = defineEntity({
  name: 'Statement run that is not finalised',
  pk: 'STATEMENT_RUNS',
  sk: '{runId}',
  schema: z.object({ runId: z.string(), isDiscarded: z.boolean().optional() }),
  onlyInKey: ['runId'],
  bound: 'One flag',
});

const batches = defineEntity({
  name: 'Tallies and rows of a batch of lines',
  pk: 'STATEMENT_RUN#{runId}',
  sk: 'BATCH#{name}',
  // The tallies keep the attribute name that stored format 1 gave them.
  schema: z.object({ name: z.string(), ledgers: bytesSchema, result: bytesSchema }),
  onlyInKey: ['name'],
  bound: '32 lines, each with the charges of the 12 months that are open to revision, compressed',
});

const listParts = defineEntity({
  name: "Part of a statement run's clients, rows or flags",
  pk: 'STATEMENT_RUN#{runId}',
  sk: 'LIST#{edition}#{list}#{part}',
  schema: z.object({
    edition: z.string(),
    list: z.string(),
    part: z.string(),
    packed: bytesSchema,
  }),
  onlyInKey: ['edition', 'list', 'part'],
  bound: 'At most 200 entries',
});

// Nothing reads or writes these, but a table may hold them.
defineEntity({
  name: 'Line that release 0.1.0 charged for a shared block',
  pk: 'STATEMENT_BLOCK#{blockId}',
  sk: 'PAYER',
  schema: z.object({ payer: z.string() }),
  bound: 'One id',
});

export async function registerRun(runId: string): Promise<void> {
  await succeeds(disposableRuns.put({ runId }, { condition: IS_NEW }));
}

/** Belongs with publishing a run: it fails if the run's deletion has begun. */
export function keepRunWrite(runId: string, isFinal: boolean): Write {
  const guard = {
    condition: `${EXISTS} AND attribute_not_exists(#isDiscarded)`,
    orElse: conflict('A newer calculation replaced this one'),
  };
  return isFinal
    ? disposableRuns.toDelete({ runId }, guard)
    : disposableRuns.toCheck({ runId }, guard);
}

async function deleteContents(runId: string, keepAlive: () => Promise<void>): Promise<void> {
  const batchKeys = [];
  for await (const { name } of batches.rows({ runId })) batchKeys.push({ runId, name });
  for (const some of chunks(batchKeys, 100)) {
    await batches.deleteAll(some);
    await keepAlive();
  }
  const partKeys = [];
  for await (const { edition, list, part } of listParts.rows({ runId })) {
    partKeys.push({ runId, edition, list, part });
  }
  for (const some of chunks(partKeys, 100)) {
    await listParts.deleteAll(some);
    await keepAlive();
  }
}

/** Deletes replaced drafts, and what failed runs left behind. */
export async function discardRunsExcept(
  kept: (string | undefined)[],
  keepAlive: () => Promise<void>,
) {
  for (const { runId } of await disposableRuns.query({})) {
    if (kept.includes(runId)) continue;
    const discard = disposableRuns.set({ runId }, { isDiscarded: true }, { condition: EXISTS });
    if (!(await succeeds(discard))) continue;
    await deleteContents(runId, keepAlive);
    await disposableRuns.delete({ runId });
  }
}

const resultSchema = z.object({
  rows: z.array(rowSchema),
  flags: z.array(flagSchema),
  unpriced: z.array(sellableSchema),
  corrections: z.array(correctionSchema).default([]),
});
type Result = z.infer<typeof resultSchema>;

/** Rows and the tally that counts them are one item, written once, so they cannot disagree. */
export async function saveBatch(runId: string, name: string, tallies: Tally[], result: Result) {
  const batch = { runId, name, ledgers: packJson(tallies), result: packJson(result) };
  await succeeds(batches.put(batch, { condition: IS_NEW }));
}

export async function readTallies(runId: string, name: string): Promise<Tally[]> {
  const item = await batches.get({ runId, name });
  return item ? unpackJson(item.ledgers, z.array(tallySchema)) : [];
}

export async function* batchResults(runId: string): AsyncGenerator<Result> {
  for await (const item of batches.rows({ runId })) {
    yield unpackJson(item.result, resultSchema);
  }
}

type Edition = Pick<StoredMonth, 'runId' | 'edition'>;

/** A list of any length, stored in parts so that a page reads only its own. */
function storedList<Item>(name: string, schema: z.ZodType<Item>) {
  const keyOf = ({ runId, edition }: Edition, part: number) => ({
    runId,
    edition,
    list: name,
    part: String(part).padStart(6, '0'),
  });
  return {
    async save(edition: Edition, items: Item[]): Promise<void> {
      const put = (part: Item[], number: number) =>
        listParts.put({ ...keyOf(edition, number), packed: packJson(part) });
      await pMap(chunks(items, ITEMS_PER_PART), put, { concurrency: 4 });
    },
    async read(edition: Edition, offset: number, count: number): Promise<Item[]> {
      if (count <= 0) return [];
      const first = keyOf(edition, Math.floor(offset / ITEMS_PER_PART));
      const last = keyOf(edition, Math.floor((offset + count - 1) / ITEMS_PER_PART));
      const parts = await listParts.query(first, {
        between: [listParts.keyOf(first).sk, listParts.keyOf(last).sk],
      });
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
export const storedCorrections = storedList('CORRECTIONS', correctionSchema);

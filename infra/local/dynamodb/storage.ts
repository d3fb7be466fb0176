import { Readable } from 'node:stream';
import * as z from 'zod';
import { AwsError } from '../service';

export const MAX_ITEM_BYTES = 400 * 1024;

export interface Reader {
  getSync(key: string): unknown;
  values(range: Range): AsyncIterable<unknown>;
}

/** The part of LevelDB's interface that is used here. Values are JSON. */
export interface Level extends Reader {
  open(): Promise<void>;
  close(): Promise<void>;
  batch(changes: Change[]): Promise<void>;
  iterator(range: Range): { all(): Promise<[string, unknown][]> };
}

export type Change = { type: 'put'; key: string; value: unknown } | { type: 'del'; key: string };
type Callback = (error: Error | null, value?: unknown) => void;
export type Range = Partial<Record<'gt' | 'gte' | 'lt' | 'lte', string>> & {
  reverse?: boolean;
  limit?: number;
};

export const tableSchema = z.object({
  KeySchema: z.unknown(),
  AttributeDefinitions: z.unknown(),
  GlobalSecondaryIndexes: z.unknown().optional(),
});
export type Table = z.infer<typeof tableSchema> & { TableName: string };

function within(prefix: string, { gt, gte = '', lt = '\xff', lte, ...options }: Range) {
  return {
    ...options,
    ...(gt ? { gt: prefix + gt } : { gte: prefix + gte }),
    ...(lte ? { lte: prefix + lte } : { lt: prefix + lt }),
  };
}

/**
 * The store that dynalite's actions work on. They read what is on disk, and what they write only
 * goes into `changes`. dynalite's own store saves an item and its index entries one by one.
 */
export function storeOn(level: Reader, tables: Table[], changes: Change[]) {
  const keysUnder = (prefix: string) => ({
    // The engine runs one write at a time.
    lock: (_key: string, work: (release: (done: Callback) => Callback) => void) =>
      work((done) => done),
    get: (key: string, done: Callback) => done(null, level.getSync(prefix + key)),
    put(key: string, value: unknown, done: Callback) {
      changes.push({ type: 'put', key: prefix + key, value });
      done(null);
    },
    del(key: string, done: Callback) {
      changes.push({ type: 'del', key: prefix + key });
      done(null);
    },
    createValueStream: (range: Range) => Readable.from(level.values(within(prefix, range))),
  });
  return {
    options: { maxItemSize: MAX_ITEM_BYTES },
    getTable(name: string, done: Callback) {
      const table = tables.find((each) => each.TableName === name);
      done(table ? null : new AwsError('ResourceNotFoundException', `There is no ${name}`), table);
    },
    getItemDb: (table: string) => keysUnder(`item-${table}~`),
    getIndexDb: (kind: string, table: string, index: string) =>
      keysUnder(`index-${kind.toLowerCase()}~${table}~${index}~`),
  };
}

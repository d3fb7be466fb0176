import * as z from 'zod';
import { commit, retryingStaleWrites, type Write } from './dynamo';
import { KeyPattern, type KeyParts } from './key-pattern';
import {
  EXISTS,
  IS_NEW,
  mainTable,
  ttlAt,
  type Guard,
  type Key,
  type Query,
  type Table,
} from './tables';
import { restoreUnknownFields } from './unknown-fields';

type Parts<Pk extends string, Sk extends string> = KeyParts<Pk> & KeyParts<Sk>;
type IndexName = NonNullable<Query['index']>;
type Range = Pick<Query, 'between' | 'descending' | 'eventual' | 'pageSize'>;
type Limited = Range & { limit?: number };

interface Index<Row> {
  pk: string;
  sk: string;
  /** The parts of both patterns, or null to leave the row out. By default, the row's own fields. */
  partsOf?(row: Row): object | null;
}

export interface Declaration<Row, Pk extends string, Sk extends string> {
  /** What one item is, as docs/storage.md lists it. */
  name: string;
  /** The main table by default. */
  table?: Table;
  pk: Pk;
  sk: Sk;
  indexes?: Partial<Record<IndexName, Index<Row>>>;
  /** A key's part is stored as an attribute only if this names it, and is else read from the key. */
  schema: z.ZodType<Row>;
  /** Parts that the schema names so that readers get them, and that only the key stores. */
  onlyInKey?: string[];
  /** `at` is in epoch milliseconds. DynamoDB deletes days late, so a reader that minds must check. */
  expiry?: { after: string; at(row: Row): number | undefined };
  /** What keeps one item under DynamoDB's 400 KB, however long the portal runs. */
  bound: string;
}

/** A row's new state, and what else must be written with it, such as its audit row. */
export interface Change<Row> {
  row: Row;
  writes?: Write[];
  /**
   * Making the change twice does no harm, as may happen after a lost reply. With no other writes,
   * it then needs no transaction, which halves its price.
   */
  isRepeatable?: boolean;
}

const itemSchema = z.looseObject({ pk: z.string(), sk: z.string() });
type Item = z.infer<typeof itemSchema>;

/** What every write works out from the row. */
const DERIVED_ATTRIBUTE = /^((gsi\d)?[ps]k|ttl)$/;

/** One kind of stored item. All reads and writes of it go through here, typed by its schema. */
export class Entity<Row extends object, Pk extends string, Sk extends string> {
  readonly table: Table;
  readonly pk: KeyPattern;
  readonly sk: KeyPattern;
  readonly indexes: { name: IndexName; pk: KeyPattern; sk: KeyPattern }[] = [];
  private readonly onlyInKey: string[];
  private readonly rowSchema: z.ZodType<Row>;

  constructor(readonly declaration: Declaration<Row, Pk, Sk>) {
    const { table = mainTable, schema, indexes } = declaration;
    this.table = table;
    this.pk = new KeyPattern(declaration.pk);
    this.sk = new KeyPattern(declaration.sk);
    for (const name of ['gsi1', 'gsi2'] as const) {
      const index = indexes?.[name];
      if (index)
        this.indexes.push({ name, pk: new KeyPattern(index.pk), sk: new KeyPattern(index.sk) });
    }
    this.onlyInKey = [...this.pk.names, ...this.sk.names].filter(
      (name) =>
        declaration.onlyInKey?.includes(name) ||
        (schema instanceof z.ZodObject && !(name in schema.shape)),
    );
    this.rowSchema = itemSchema.transform((item) => this.parse(item));
  }

  keyOf(parts: Parts<Pk, Sk>): Key {
    return { pk: this.pk.fill(parts), sk: this.sk.fill(parts) };
  }

  parse(item: Key): Row {
    return this.declaration.schema.parse({
      ...this.pk.read(item.pk),
      ...this.sk.read(item.sk),
      ...item,
    });
  }

  /** The item as stored, with its keys, index keys and expiry. */
  itemOf(row: Row & Parts<Pk, Sk>): Item {
    return this.itemAt(this.keyOf(row), row);
  }

  private itemAt(key: Key, row: Row): Item {
    const fields = Object.entries(row).filter(([name]) => !this.onlyInKey.includes(name));
    const item: Item = { ...Object.fromEntries(fields), ...key };
    for (const { name, pk, sk } of this.indexes) {
      const partsOf = this.declaration.indexes?.[name]?.partsOf;
      const parts = partsOf ? partsOf(row) : row;
      item[`${name}pk`] = parts ? pk.fill(parts) : undefined;
      item[`${name}sk`] = parts ? sk.fill(parts) : undefined;
    }
    if (this.declaration.expiry) {
      const at = this.declaration.expiry.at(row);
      item.ttl = at === undefined ? undefined : ttlAt(at);
    }
    return item;
  }

  get(key: Parts<Pk, Sk>, options?: { eventual?: boolean }): Promise<Row | null> {
    return this.table.get(this.keyOf(key), this.rowSchema, options);
  }

  /** As `get` for each of these distinct keys, in their order. */
  getAll(keys: Parts<Pk, Sk>[]): Promise<(Row | null)[]> {
    return this.table.getAll(
      keys.map((key) => this.keyOf(key)),
      this.rowSchema,
    );
  }

  /**
   * As `get`, with the fields that the schema does not know, so that a `put` of the changed row keeps
   * them. For a write that cannot be a `change`, as it must fail if the row has changed since this read.
   */
  async getWhole(key: Parts<Pk, Sk>): Promise<Row | null> {
    const item = await this.table.get(this.keyOf(key), itemSchema);
    if (!item) return null;
    const row = this.parse(item);
    const attributes = Object.entries(item).filter(([name]) => !DERIVED_ATTRIBUTE.test(name));
    restoreUnknownFields(row, Object.fromEntries(attributes));
    return row;
  }

  private within(
    parts: object,
    range: Range,
    { pk, sk }: { pk: KeyPattern; sk: KeyPattern } = this,
  ) {
    return {
      pk: pk.fill(parts),
      prefix: range.between ? undefined : sk.start(parts).text,
      ...range,
    };
  }

  private withinIndex(index: IndexName, parts: object, range: Range): Query {
    const patterns = this.indexes.find(({ name }) => name === index);
    if (!patterns) throw new Error(`${this.declaration.name} is not in ${index}`);
    return { index, ...this.within(parts, range, patterns) };
  }

  /** A partition's rows, narrowed by the first parts of the sort key, or by `between`. */
  query(parts: KeyParts<Pk> & Partial<KeyParts<Sk>>, range: Limited = {}): Promise<Row[]> {
    return this.table.query(this.within(parts, range), this.rowSchema);
  }

  /** As `query`, read page by page as the caller asks for them. */
  rows(parts: KeyParts<Pk> & Partial<KeyParts<Sk>>, range: Range = {}): AsyncGenerator<Row> {
    return this.table.rows(this.within(parts, range), this.rowSchema);
  }

  /** Indexes lag behind writes, so they never decide access or money. */
  indexRows(index: IndexName, parts: object, range: Range = {}): AsyncGenerator<Row> {
    return this.table.rows(this.withinIndex(index, parts, range), this.rowSchema);
  }

  /** As `indexRows`: all of them, or the first `limit`. */
  indexQuery(index: IndexName, parts: object, range: Limited = {}): Promise<Row[]> {
    return this.table.query(this.withinIndex(index, parts, range), this.rowSchema);
  }

  put(row: Row & Parts<Pk, Sk>, guard?: Guard): Promise<void> {
    return this.table.put(this.itemOf(row), guard);
  }

  toPut(row: Row & Parts<Pk, Sk>, guard?: Guard): Write {
    return this.table.toPut(this.itemOf(row), guard);
  }

  putAll(rows: (Row & Parts<Pk, Sk>)[]): Promise<void> {
    return this.table.putAll(rows.map((row) => this.itemOf(row)));
  }

  /** Sets some fields and leaves the rest. No index key or expiry may depend on them. */
  async set(key: Parts<Pk, Sk>, fields: Partial<Row>, guard: Guard = {}): Promise<void> {
    await this.table.update(this.keyOf(key), ...setting(fields, guard));
  }

  toSet(key: Parts<Pk, Sk>, fields: Partial<Row>, guard: Guard = {}): Write {
    return this.table.toUpdate(this.keyOf(key), ...setting(fields, guard));
  }

  /** For what `set` cannot say, such as counting. Resolves to the row after the update. */
  async update(key: Parts<Pk, Sk>, expression: string, guard?: Guard): Promise<Row> {
    return this.rowSchema.parse(await this.table.update(this.keyOf(key), expression, guard));
  }

  toUpdate(key: Parts<Pk, Sk>, expression: string, guard?: Guard): Write {
    return this.table.toUpdate(this.keyOf(key), expression, guard);
  }

  delete(key: Parts<Pk, Sk>, guard?: Guard): Promise<void> {
    return this.table.delete(this.keyOf(key), guard);
  }

  toDelete(key: Parts<Pk, Sk>, guard?: Guard): Write {
    return this.table.toDelete(this.keyOf(key), guard);
  }

  deleteAll(keys: Parts<Pk, Sk>[]): Promise<void> {
    return this.table.deleteAll(keys.map((key) => this.keyOf(key)));
  }

  toCheck(key: Parts<Pk, Sk>, guard: Guard & { condition: string }): Write {
    return this.table.toCheck(this.keyOf(key), guard);
  }

  /**
   * Reads, changes and writes a row under its `version`, keeping fields that the schema does not
   * know. `change` gets null if there is no row, runs again if another writer came first, and
   * returns null to leave the row alone. Any other write to the row must raise `version` too.
   */
  change(
    key: Parts<Pk, Sk>,
    change: (
      row: Row | null,
      nextVersion: number,
    ) => Change<Row> | null | Promise<Change<Row> | null>,
  ): Promise<Row | null> {
    return retryingStaleWrites(async () => {
      const item = await this.table.get(this.keyOf(key), itemSchema);
      const stored = item && this.parse(item);
      const { pk: _pk, sk: _sk, ...attributes } = item ?? {};
      const unknown = Object.entries(attributes).filter(([name]) => stored && !(name in stored));
      restoreUnknownFields(stored, attributes);

      const version = z.int().optional().parse(item?.version);
      const nextVersion = (version ?? 0) + 1;
      const changed = await change(stored, nextVersion);
      if (!changed) return stored;

      const row = { ...Object.fromEntries(unknown), ...changed.row, version: nextVersion };
      const next = this.itemAt(this.keyOf(key), row);
      const guard = unchanged(item, version);
      const { writes = [], isRepeatable } = changed;
      if (isRepeatable && writes.length === 0) await this.table.put(next, guard);
      else await commit([this.table.toPut(next, guard), ...writes]);
      return row;
    });
  }
}

function unchanged(item: Item | null, version: number | undefined): Guard {
  if (!item) return { condition: IS_NEW };
  if (version === undefined) return { condition: `${EXISTS} AND attribute_not_exists(#version)` };
  return { condition: '#version = :version', values: { version } };
}

/** The values are renamed, so that a guard can compare the same fields with their old values. */
function setting(fields: object, guard: Guard): [string, Guard] {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  const values = Object.fromEntries(given.map(([name, value]) => [`new_${name}`, value]));
  const expression = `SET ${given.map(([name]) => `#${name} = :new_${name}`).join(', ')}`;
  return [expression, { ...guard, values: { ...guard.values, ...values } }];
}

/** Every entity that has been loaded. A test checks their keys against each other. */
export const entities: Entity<object, string, string>[] = [];

export function defineEntity<Row extends object, const Pk extends string, const Sk extends string>(
  declaration: Declaration<Row, Pk, Sk>,
): Entity<Row, Pk, Sk> {
  const entity = new Entity(declaration);
  entities.push(entity);
  return entity;
}

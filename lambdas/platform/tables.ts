import { ConditionalCheckFailedException } from '@aws-sdk/client-dynamodb';
import {
  BatchGetCommand,
  BatchWriteCommand,
  DeleteCommand,
  GetCommand,
  PutCommand,
  QueryCommand,
  UpdateCommand,
} from '@aws-sdk/lib-dynamodb';
import pMap from 'p-map';
import type * as z from 'zod';
import { SECOND } from '#shared/time/durations';
import { retrying } from './backoff';
import { chunks } from './chunks';
import { clashedWithTransaction, ConditionFailed, dynamo, type Write } from './dynamo';
import { setting } from './settings';

export type Key = { pk: string; sk: string };
type Item = Key & Record<string, unknown>;

/** In an expression, `#name` stands for the attribute `name`, and `:name` for `values.name`. */
export interface Guard {
  condition?: string;
  values?: Record<string, unknown>;
  /** Thrown when the condition fails, in place of `ConditionFailed`. */
  orElse?: Error;
}

export interface Query {
  pk: string;
  index?: 'gsi1' | 'gsi2';
  prefix?: string;
  /** Sort keys, both ends included. */
  between?: [string, string];
  descending?: boolean;
  /** Half the price, and may miss the last second's writes. Indexes are always read so. */
  eventual?: boolean;
  /** Rows per request. */
  pageSize?: number;
}

export const IS_NEW = 'attribute_not_exists(pk)';
export const EXISTS = 'attribute_exists(pk)';

/** The `ttl` attribute. DynamoDB deletes up to two days late, so readers check expiry themselves. */
export function ttlAt(epochMs: number): number {
  return Math.ceil(epochMs / SECOND);
}

function placeholders(expressions: (string | undefined)[], values: Record<string, unknown> = {}) {
  const text = expressions.join(' ');
  const used = (pattern: RegExp, valueOf: (name: string) => unknown) => {
    const tokens = text.match(pattern);
    return tokens?.map((token) => [token, valueOf(token.slice(1))]);
  };
  const names = used(/#\w+/g, (name) => name);
  const bound = used(/:\w+/g, (name) => values[name]);
  return {
    ExpressionAttributeNames: names && Object.fromEntries(names),
    ExpressionAttributeValues: bound && Object.fromEntries(bound),
  };
}

async function guarded<Result>(guard: Guard, send: () => Promise<Result>): Promise<Result> {
  try {
    return await retrying(clashedWithTransaction, send);
  } catch (error) {
    if (!(error instanceof ConditionalCheckFailedException)) throw error;
    throw guard.orElse ?? new ConditionFailed();
  }
}

class Unprocessed extends Error {}

export class Table {
  constructor(readonly nameSetting: string) {}

  private get name() {
    return setting(this.nameSetting);
  }

  private request(guard: Guard, update?: string) {
    return {
      TableName: this.name,
      ConditionExpression: guard.condition,
      ...placeholders([guard.condition, update], guard.values),
    };
  }

  async get<Row>(key: Key, schema: z.ZodType<Row>, { eventual = false } = {}) {
    const { Item } = await dynamo.send(
      new GetCommand({ TableName: this.name, Key: key, ConsistentRead: !eventual }),
    );
    return Item ? schema.parse(Item) : null;
  }

  /** As `get` for each of these distinct keys, in their order, with one call for every 100. */
  async getAll<Row>(keys: Key[], schema: z.ZodType<Row>): Promise<(Row | null)[]> {
    const nameOf = ({ pk, sk }: Record<string, unknown>) => JSON.stringify([pk, sk]);
    const found = new Map<string, Row>();
    for (const batch of chunks(keys, 100)) {
      let left: Record<string, unknown>[] = batch;
      await retrying(
        (error) => error instanceof Unprocessed,
        async () => {
          const RequestItems = { [this.name]: { Keys: left, ConsistentRead: true } };
          const reply = await dynamo.send(new BatchGetCommand({ RequestItems }));
          for (const item of reply.Responses?.[this.name] ?? []) {
            found.set(nameOf(item), schema.parse(item));
          }
          left = reply.UnprocessedKeys?.[this.name]?.Keys ?? [];
          if (left.length > 0) throw new Unprocessed(`DynamoDB left ${left.length} items unread`);
        },
      );
    }
    return keys.map((key) => found.get(nameOf(key)) ?? null);
  }

  /** Every matching row, read page by page as the caller asks for them. */
  async *rows<Row>(query: Query, schema: z.ZodType<Row>): AsyncGenerator<Row> {
    const { pk, index = '', prefix, between } = query;
    let condition = `#${index}pk = :pk`;
    if (prefix) condition += ` AND begins_with(#${index}sk, :prefix)`;
    else if (between) condition += ` AND #${index}sk BETWEEN :from AND :to`;

    let ExclusiveStartKey: Record<string, unknown> | undefined;
    do {
      const page = await dynamo.send(
        new QueryCommand({
          TableName: this.name,
          IndexName: query.index,
          KeyConditionExpression: condition,
          ...placeholders([condition], { pk, prefix, from: between?.[0], to: between?.[1] }),
          ConsistentRead: !query.index && !query.eventual,
          ScanIndexForward: !query.descending,
          Limit: query.pageSize,
          ExclusiveStartKey,
        }),
      );
      for (const item of page.Items ?? []) yield schema.parse(item);
      ExclusiveStartKey = page.LastEvaluatedKey;
    } while (ExclusiveStartKey);
  }

  /** All matching rows, or the first `limit`. */
  async query<Row>(query: Query & { limit?: number }, schema: z.ZodType<Row>): Promise<Row[]> {
    const found: Row[] = [];
    for await (const row of this.rows({ pageSize: query.limit, ...query }, schema)) {
      if (found.push(row) === query.limit) break;
    }
    return found;
  }

  async put(item: Item, guard: Guard = {}): Promise<void> {
    await guarded(guard, () => dynamo.send(new PutCommand({ ...this.request(guard), Item: item })));
  }

  /** Resolves to the item as it is after the update. */
  async update(key: Key, expression: string, guard: Guard = {}): Promise<Record<string, unknown>> {
    const input = { ...this.request(guard, expression), Key: key, UpdateExpression: expression };
    const { Attributes } = await guarded(guard, () =>
      dynamo.send(new UpdateCommand({ ...input, ReturnValues: 'ALL_NEW' })),
    );
    return Attributes ?? {};
  }

  async delete(key: Key, guard: Guard = {}): Promise<void> {
    await guarded(guard, () =>
      dynamo.send(new DeleteCommand({ ...this.request(guard), Key: key })),
    );
  }

  putAll(items: Item[]): Promise<void> {
    return this.writeAll(items.map((item) => ({ PutRequest: { Item: item } })));
  }

  deleteAll(keys: Key[]): Promise<void> {
    return this.writeAll(keys.map(({ pk, sk }) => ({ DeleteRequest: { Key: { pk, sk } } })));
  }

  private async writeAll(requests: object[]): Promise<void> {
    const writeBatch = (batch: object[]) => {
      let left = batch;
      return retrying(
        (error) => error instanceof Unprocessed,
        async () => {
          const reply = await dynamo.send(
            new BatchWriteCommand({ RequestItems: { [this.name]: left } }),
          );
          left = reply.UnprocessedItems?.[this.name] ?? [];
          if (left.length > 0)
            throw new Unprocessed(`DynamoDB left ${left.length} items unwritten`);
        },
      );
    };
    await pMap(chunks(requests, 25), writeBatch, { concurrency: 4 });
  }

  toPut(item: Item, guard: Guard = {}): Write {
    return { action: { Put: { ...this.request(guard), Item: item } }, orElse: guard.orElse };
  }

  toUpdate(key: Key, expression: string, guard: Guard = {}): Write {
    const Update = { ...this.request(guard, expression), Key: key, UpdateExpression: expression };
    return { action: { Update }, orElse: guard.orElse };
  }

  toDelete(key: Key, guard: Guard = {}): Write {
    return { action: { Delete: { ...this.request(guard), Key: key } }, orElse: guard.orElse };
  }

  toCheck(key: Key, guard: Guard & { condition: string }): Write {
    const ConditionCheck = { ...this.request(guard), Key: key };
    return { action: { ConditionCheck }, orElse: guard.orElse };
  }
}

export const mainTable = new Table('MAIN_TABLE');
export const telemetryTable = new Table('TELEMETRY_TABLE');

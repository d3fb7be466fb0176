import {
  ConditionalCheckFailedException,
  TransactionConflictException,
} from '@aws-sdk/client-dynamodb';
import {
  BatchGetCommand,
  BatchWriteCommand,
  DynamoDBDocumentClient,
  PutCommand,
  QueryCommand,
} from '@aws-sdk/lib-dynamodb';
import { mockClient } from 'aws-sdk-client-mock';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import * as z from 'zod';
import { ConditionFailed } from './dynamo';
import { mainTable } from './tables';

vi.mock('node:timers/promises', () => ({ setTimeout: async () => {} }));
vi.stubEnv('MAIN_TABLE', 'main');
const dynamo = mockClient(DynamoDBDocumentClient);
beforeEach(() => void dynamo.reset());

const sent = (command) => dynamo.commandCalls(command).map(({ args }) => args[0].input);
const item = (number) => ({ pk: 'A', sk: String(number) });
const schema = z.object({ sk: z.string() });

it('reads a batch in the order of its keys, and asks again for what was left unread', async () => {
  dynamo
    .on(BatchGetCommand)
    .resolvesOnce({
      Responses: { main: [item(3)] },
      UnprocessedKeys: { main: { Keys: [item(1)] } },
    })
    .resolvesOnce({ Responses: { main: [item(1)] } });
  expect(await mainTable.getAll([1, 2, 3].map(item), schema)).toEqual([
    { sk: '1' },
    null,
    { sk: '3' },
  ]);
  expect(sent(BatchGetCommand)[1].RequestItems.main).toEqual({
    Keys: [item(1)],
    ConsistentRead: true,
  });
});

describe('a query', () => {
  beforeEach(() => {
    dynamo
      .on(QueryCommand)
      .resolvesOnce({ Items: [item(1)], LastEvaluatedKey: item(1) })
      .resolvesOnce({ Items: [], LastEvaluatedKey: item(2) })
      .resolvesOnce({ Items: [item(3)] });
  });

  it('reads on past an empty page', async () => {
    expect(await mainTable.query({ pk: 'A' }, schema)).toEqual([{ sk: '1' }, { sk: '3' }]);
    const starts = sent(QueryCommand).map((input) => input.ExclusiveStartKey);
    expect(starts).toEqual([undefined, item(1), item(2)]);
  });

  it('stops at its limit, and is consistent', async () => {
    await mainTable.query({ pk: 'A', limit: 1 }, schema);
    expect(sent(QueryCommand)).toMatchObject([{ Limit: 1, ConsistentRead: true }]);
  });

  it('asks no consistency of an index, which has none', async () => {
    await mainTable.query({ pk: 'A', index: 'gsi1', limit: 1 }, schema);
    expect(sent(QueryCommand)).toMatchObject([{ IndexName: 'gsi1', ConsistentRead: false }]);
  });
});

describe('a write', () => {
  it('sends only the values that it uses, as DynamoDB refuses others', async () => {
    await mainTable.put(item(1), { condition: '#a = :a', values: { a: 1, unused: 2 } });
    const [{ ExpressionAttributeNames, ExpressionAttributeValues }] = sent(PutCommand);
    expect(ExpressionAttributeNames).toEqual({ '#a': 'a' });
    expect(ExpressionAttributeValues).toEqual({ ':a': 1 });
  });

  it("throws its guard's error when the condition fails, without trying again", async () => {
    dynamo.rejects(new ConditionalCheckFailedException({}));
    const orElse = new Error('Taken');
    await expect(mainTable.put(item(1), { orElse })).rejects.toBe(orElse);
    await expect(mainTable.delete(item(1))).rejects.toBeInstanceOf(ConditionFailed);
    expect(dynamo.calls()).toHaveLength(2);
  });

  it('is repeated after a clash with a transaction', async () => {
    dynamo.rejectsOnce(new TransactionConflictException({})).resolves({});
    await mainTable.put(item(1));
    expect(sent(PutCommand)).toHaveLength(2);
  });
});

describe('a batch', () => {
  const batches = () => sent(BatchWriteCommand).map((input) => input.RequestItems.main);
  const unprocessed = [{ PutRequest: { Item: item(2) } }];

  it('is split into 25s', async () => {
    dynamo.resolves({});
    await mainTable.putAll(Array.from({ length: 51 }, (_, number) => item(number)));
    expect(batches().map((batch) => batch.length)).toEqual([25, 25, 1]);
  });

  it('sends again only what was unprocessed', async () => {
    dynamo.resolvesOnce({ UnprocessedItems: { main: unprocessed } }).resolves({});
    await mainTable.putAll([item(1), item(2)]);
    expect(batches().slice(1)).toEqual([unprocessed]);
  });

  it('fails if an item stays unprocessed', async () => {
    dynamo.resolves({ UnprocessedItems: { main: unprocessed } });
    await expect(mainTable.putAll([item(1), item(2)])).rejects.toThrow('left 1 items unwritten');
  });
});

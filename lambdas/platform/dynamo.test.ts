import {
  TransactionCanceledException,
  TransactionInProgressException,
} from '@aws-sdk/client-dynamodb';
import { DynamoDBDocumentClient } from '@aws-sdk/lib-dynamodb';
import { mockClient } from 'aws-sdk-client-mock';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { commit, ConditionFailed } from './dynamo';

vi.mock('node:timers/promises', () => ({ setTimeout: async () => {} }));
const dynamo = mockClient(DynamoDBDocumentClient);
beforeEach(() => void dynamo.reset());

const taken = new Error('Taken');
const writes = [{ action: {} }, { action: {}, orElse: taken }];
const tokens = () => dynamo.calls().map(({ args }) => args[0].input.ClientRequestToken);
const cancelled = (...codes) =>
  new TransactionCanceledException({ CancellationReasons: codes.map((Code) => ({ Code })) });

describe('a transaction', () => {
  it('throws the error of the write whose condition failed, even beside a clash', async () => {
    dynamo.rejects(cancelled('TransactionConflict', 'ConditionalCheckFailed'));
    await expect(commit(writes)).rejects.toBe(taken);
    expect(dynamo.calls()).toHaveLength(1);
  });

  it('blames the first of two failed conditions', async () => {
    dynamo.rejects(cancelled('ConditionalCheckFailed', 'ConditionalCheckFailed'));
    await expect(commit(writes)).rejects.toBeInstanceOf(ConditionFailed);
  });

  it.each(['TransactionConflict', 'ThrottlingError', 'ProvisionedThroughputExceeded'])(
    'starts anew after %s',
    async (code) => {
      dynamo.rejectsOnce(cancelled('None', code)).resolves({});
      await commit(writes);
      expect(new Set(tokens()).size).toBe(2);
    },
  );

  it('keeps its token while the first try is running, so that it is applied once', async () => {
    dynamo.rejectsOnce(new TransactionInProgressException({})).resolves({});
    await commit(writes);
    expect(tokens()).toEqual([expect.any(String), tokens()[0]]);
  });

  it.each([
    ['ValidationError', 1],
    ['TransactionConflict', 10],
  ])('gives up on a lasting %s at try %i', async (code, tries) => {
    const error = cancelled(code, 'None');
    dynamo.rejects(error);
    await expect(commit(writes)).rejects.toBe(error);
    expect(dynamo.calls()).toHaveLength(tries);
  });
});

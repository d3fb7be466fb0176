import { ConditionalCheckFailedException } from '@aws-sdk/client-dynamodb';
import { DeleteCommand, DynamoDBDocumentClient, PutCommand } from '@aws-sdk/lib-dynamodb';
import { mockClient } from 'aws-sdk-client-mock';
import { beforeEach, expect, it, vi } from 'vitest';
import { ConditionFailed } from './dynamo';
import { acquireLease, inTurn } from './lease';

vi.stubEnv('MAIN_TABLE', 'main');
const dynamo = mockClient(DynamoDBDocumentClient);
beforeEach(() => void dynamo.reset());

const held = new ConditionalCheckFailedException({});
const turn = { name: 'work', durationMs: 1000, busy: new Error('Busy'), holder: 'me' };

it('does no work, and releases nothing, while another holds the lease', async () => {
  dynamo.on(PutCommand).rejects(held);
  const work = vi.fn();
  await expect(inTurn(turn, work)).rejects.toBe(turn.busy);
  expect(work).not.toHaveBeenCalled();
  expect(dynamo.commandCalls(DeleteCommand)).toEqual([]);
});

it('waits for its turn', async () => {
  dynamo.on(PutCommand).rejectsOnce(held).resolves({});
  expect(await inTurn({ ...turn, tries: 2 }, async () => 'done')).toBe('done');
});

it('does not take a fault for a busy lease', async () => {
  dynamo.rejects(new Error('Down'));
  await expect(acquireLease('work', 1000)).rejects.toThrow('Down');
});

it('cannot renew a lease that another has taken', async () => {
  dynamo.on(PutCommand).resolvesOnce({}).rejects(held);
  const lease = await acquireLease('work', 1000);
  await expect(lease.renew()).rejects.toBeInstanceOf(ConditionFailed);
});

it('releases its own lease alone, also when the work fails', async () => {
  await expect(inTurn(turn, () => Promise.reject(new Error('Broken')))).rejects.toThrow('Broken');
  expect(dynamo.commandCalls(DeleteCommand)[0].args[0].input).toMatchObject({
    Key: { pk: 'LEASE#work', sk: 'LEASE' },
    ConditionExpression: '#holder = :holder',
    ExpressionAttributeValues: { ':holder': 'me' },
  });
});

it("keeps the work's result when the release fails", async () => {
  dynamo.on(DeleteCommand).rejects(new Error('Down'));
  expect(await inTurn(turn, async () => 'done')).toBe('done');
});

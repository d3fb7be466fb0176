import { CloudFormationClient } from '@aws-sdk/client-cloudformation';
import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { mockClient } from 'aws-sdk-client-mock';
import { beforeEach, expect, it, vi } from 'vitest';
import { STORED_FORMAT } from '#shared/system/stored-format';
import { checkDeployedFormat } from './deployed-format';

const stacks = mockClient(CloudFormationClient);
const tables = mockClient(DynamoDBClient);
const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
const check = () => checkDeployedFormat({ stackName: 'StarlinkPortal-prod', region: 'eu-west-1' });
const holding = (format) => tables.resolves({ Item: { version: { N: String(format) } } });

beforeEach(() => {
  warn.mockClear();
  tables.reset();
  stacks.reset().resolves({ StackResourceDetail: { PhysicalResourceId: 'prod-main' } });
});

it("refuses newer data, which it finds in the stage's own table", async () => {
  holding(STORED_FORMAT + 1);
  await expect(check()).rejects.toThrow('Use a newer release');
  expect(stacks.call(0).args[0].input.StackName).toBe('StarlinkPortal-prod');
  expect(tables.call(0).args[0].input).toEqual({
    TableName: 'prod-main',
    Key: { pk: { S: 'SYSTEM' }, sk: { S: 'FORMAT' } },
    ConsistentRead: true,
  });
});

it.each([
  ['format 1', () => holding(1)],
  ['the same format', () => holding(STORED_FORMAT)],
  ['an empty table', () => tables.resolves({})],
  ['a deleted table', () => tables.rejects({ name: 'ResourceNotFoundException' })],
  ['no stack', () => stacks.rejects({ name: 'ValidationError', message: 'Stack does not exist' })],
])('allows a deployment over %s', async (_, arrange) => {
  arrange();
  await expect(check()).resolves.toBeUndefined();
  expect(warn).not.toHaveBeenCalled();
});

it('stops when AWS gives no answer', async () => {
  stacks.rejects({ name: 'ExpiredToken', message: 'The token has expired' });
  await expect(check()).rejects.toThrow('The token has expired\nNothing was deployed.');
});

it('only warns a caller who may not look', async () => {
  tables.rejects({ name: 'AccessDeniedException', message: 'No dynamodb:GetItem' });
  await check();
  expect(warn).toHaveBeenCalledWith(expect.stringContaining('No dynamodb:GetItem'));
});

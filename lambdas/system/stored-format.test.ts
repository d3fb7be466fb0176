import { DynamoDBDocumentClient, GetCommand, PutCommand } from '@aws-sdk/lib-dynamodb';
import { mockClient } from 'aws-sdk-client-mock';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { STORED_FORMAT } from '#shared/system/stored-format';
import { handler } from '../entries/migrate';
import { migrateStoredFormat } from './stored-format';

vi.stubEnv('MAIN_TABLE', 'main');
const table = mockClient(DynamoDBDocumentClient);
const [toTwo, toThree] = [vi.fn(), vi.fn()];
const migrateTo = (target) => migrateStoredFormat(target, [toTwo, toThree]);
const format = (version) => ({ pk: 'SYSTEM', sk: 'FORMAT', version });
let stored;

beforeEach(() => {
  vi.resetAllMocks();
  stored = format(1);
  table.on(GetCommand).callsFake(() => ({ Item: stored }));
  table.on(PutCommand).callsFake(({ Item }) => void (stored = Item));
});

it('marks empty tables, and migrates nothing', async () => {
  stored = undefined;
  expect(await migrateTo(3)).toBe(3);
  expect(stored).toEqual(format(3));
  expect(toTwo).not.toHaveBeenCalled();
});

it('runs the migrations in order, and goes on from one that failed', async () => {
  toThree.mockRejectedValueOnce(new Error('Cut off'));
  await expect(migrateTo(3)).rejects.toThrow('Cut off');
  expect(stored).toEqual(format(2));
  expect(await migrateTo(3)).toBe(3);
  expect(stored).toEqual(format(3));
  expect([toTwo.mock.calls.length, toThree.mock.calls.length]).toEqual([1, 2]);
});

describe('a rollback', () => {
  it('succeeds on newer data, and leaves its format', async () => {
    stored = format(STORED_FORMAT + 1);
    const event = { RequestType: 'Update', ResourceProperties: { Format: String(STORED_FORMAT) } };
    expect(await handler(event, { awsRequestId: 'r' })).toEqual({
      PhysicalResourceId: 'portal-migration',
      Data: { StoredFormat: STORED_FORMAT + 1 },
    });
    expect(stored).toEqual(format(STORED_FORMAT + 1));
  });

  it('does not try again the migration whose failure caused it', async () => {
    toThree.mockRejectedValue(new Error('Broken'));
    await expect(migrateTo(3)).rejects.toThrow('Broken');
    expect(await migrateTo(2)).toBe(2);
  });
});

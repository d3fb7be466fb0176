import { readFileSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { DynamoDBDocument } from '@aws-sdk/lib-dynamodb';
import { describe, expect, it, onTestFinished } from 'vitest';
import * as z from 'zod';
import { STORED_FORMAT } from '#shared/system/stored-format';
import { MINUTE } from '#shared/time/durations';
import { LOCAL_TEMPLATE } from '../../infra/build/paths';
import { dynamodb } from '../../infra/local/dynamodb/service';
import { iam } from '../../infra/local/iam';
import { NAMINGS } from '../../infra/local/services';
import { Template } from '../../infra/local/template';
import { usePortal } from '../support/portal';

const portal = usePortal({ connected: false });
const tableNamed = (name) =>
  dynamodb.of(portal.host).tableNames.find((each) => each.includes(name));

function clientWith(credentials) {
  return DynamoDBDocument.from(
    new DynamoDBClient({ endpoint: portal.origin, region: 'us-east-1', credentials }),
  );
}

function clientOf(rolePrefix) {
  const role = portal.host.template
    .resources('AWS::IAM::Role', z.object({}))
    .find(({ id }) => id.startsWith(rolePrefix));
  return clientWith(iam.of(portal.host).credentialsOf(role.id));
}

describe('the local host', () => {
  const Item = { pk: 'TEST', sk: 'a' };

  it("allows a function's key only what its role allows", async () => {
    const TableName = tableNamed('Telemetry');
    await expect(clientOf('Apiapi').put({ TableName, Item })).rejects.toMatchObject({
      name: 'AccessDeniedException',
    });
    expect([...portal.leakWatch.denials]).toEqual([expect.stringContaining('dynamodb:PutItem')]);
    portal.leakWatch.denials.clear();
    await clientOf('Backgroundcollector').put({ TableName, Item });
    expect((await clientOf('Apiapi').get({ TableName, Key: Item })).Item).toEqual(Item);
  });

  it('can serve eventual reads and indexes as they were, and consistent reads as they are', async () => {
    const client = clientOf('Apiapi');
    const TableName = tableNamed('Main');
    const put = (sk, text) =>
      client.put({ TableName, Item: { pk: 'LAG', sk, gsi1pk: 'LAG', gsi1sk: text, text } });
    const query = async (key, options = {}) => {
      const range = {
        KeyConditionExpression: `${key} = :pk`,
        ExpressionAttributeValues: { ':pk': 'LAG' },
      };
      return (await client.query({ TableName, ...range, ...options })).Items.map(
        ({ text }) => text,
      );
    };
    const views = async () => [
      (await client.get({ TableName, Key: { pk: 'LAG', sk: 'a' } })).Item.text,
      await query('pk', { ScanIndexForward: false, Limit: 1 }),
      await query('gsi1pk', { IndexName: 'gsi1' }),
    ];
    await Promise.all([put('a', 'first'), put('b', 'deleted')]);
    let lag = 10 * MINUTE;
    dynamodb.of(portal.host).lagReads(lag, () => lag);
    onTestFinished(() => void (lag = 0));
    await put('a', 'second');
    await put('a', 'third');
    await put('c', 'added');
    await client.delete({ TableName, Key: { pk: 'LAG', sk: 'b' } });

    expect(await query('pk', { ConsistentRead: true })).toEqual(['third', 'added']);
    expect(await views()).toEqual(['first', ['deleted'], ['deleted', 'first']]);
    portal.clock.advance(11 * MINUTE);
    expect(await views()).toEqual(['third', ['added'], ['added', 'third']]);
  });

  it('refuses a key that it did not issue', async () => {
    const client = clientWith({ accessKeyId: 'LOCAL', secretAccessKey: 'local' });
    await expect(client.get({ TableName: tableNamed('Main'), Key: Item })).rejects.toMatchObject({
      name: 'UnrecognizedClientException',
    });
  });

  it.each([{ host: 'portal.example' }, { origin: 'https://portal.example' }])(
    'refuses a request with %o',
    async (headers) => {
      const response = await new Promise((resolve) =>
        get(`${portal.origin}/api/v1/config`, { headers }, resolve),
      );
      expect(response.resume().statusCode).toBe(403);
    },
  );

  it('undoes a whole transaction when one condition fails, and says which', async () => {
    const TableName = tableNamed('Main');
    const TransactItems = [
      { Put: { TableName, Item: { pk: 'UNDONE', sk: 'a' } } },
      { ConditionCheck: { TableName, Key: Item, ConditionExpression: 'attribute_exists(pk)' } },
    ];
    await expect(clientOf('Apiapi').transactWrite({ TransactItems })).rejects.toMatchObject({
      CancellationReasons: [{ Code: 'None' }, { Code: 'ConditionalCheckFailed' }],
    });
    expect(await portal.storedItems('UNDONE')).toEqual([]);
  });

  it('deletes expired items and keeps the rest', async () => {
    const TableName = tableNamed('Main');
    await clientOf('Apiapi').put({ TableName, Item: { pk: 'TTL', sk: 'old', ttl: 1 } });
    await clientOf('Apiapi').put({ TableName, Item: { pk: 'TTL', sk: 'new', ttl: 9e9 } });
    await dynamodb.of(portal.host).sweep();
    expect(await portal.storedItems('TTL')).toMatchObject([{ sk: 'new' }]);
  });

  it('will not run a template with a resource that it does not know', () => {
    const template = JSON.parse(readFileSync(LOCAL_TEMPLATE, 'utf8'));
    const path = join(portal.dataDir, 'template.json');
    writeFileSync(
      path,
      JSON.stringify({
        Resources: { ...template.Resources, Db: { Type: 'AWS::RDS::DBInstance' } },
      }),
    );
    expect(() => new Template(path, NAMINGS, portal.origin)).toThrow(
      'does not support AWS::RDS::DBInstance',
    );
  });
});

// This leaves its host stopped, so it has a portal of its own.
describe('a restart', () => {
  const restarted = usePortal({ connected: false });

  it('will not open data that a newer release stored', async () => {
    expect(await restarted.storedItems('SYSTEM')).toContainEqual({
      pk: 'SYSTEM',
      sk: 'FORMAT',
      version: STORED_FORMAT,
    });
    await dynamodb.of(restarted.host).run('PutItem', {
      TableName: tableNamed('Main'),
      Item: { pk: { S: 'SYSTEM' }, sk: { S: 'FORMAT' }, version: { N: '99' } },
    });
    await expect(restarted.restart()).rejects.toThrow('The stored data has format 99');
  });
});

import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { unmarshall } from '@aws-sdk/util-dynamodb';
import { describe, expect, it } from 'vitest';
import { dynamodb } from '../../infra/local/dynamodb/service';
import { entities } from '../../lambdas/platform/entity';
import { savedReleases, useUpgradedPortal } from '../support/released';

const sources = readdirSync('lambdas', { recursive: true })
  .filter((file) => file.endsWith('.ts') && !file.endsWith('.test.ts'))
  .map((file) => resolve('lambdas', file));
for (const path of sources) {
  if (readFileSync(path, 'utf8').includes('defineEntity(')) await import(path);
}

/** The local database gives bytes in base64, as on the wire. */
const decode = (key, value) =>
  key === 'B' && typeof value === 'string' ? Buffer.from(value, 'base64') : value;

async function itemsOf({ host }) {
  const database = dynamodb.of(host);
  const items = [];
  for (const table of database.tableNames) {
    for await (const item of database.scan(table)) {
      items.push(unmarshall(JSON.parse(JSON.stringify(item), decode)));
    }
  }
  return items;
}

/** Why today's code cannot read an item, if it cannot. */
function problemsOf(item) {
  const name = `${item.pk} ${item.sk}`;
  const entity = entities.find(({ pk, sk }) => pk.read(item.pk) && sk.read(item.sk));
  if (!entity) return [`${name} belongs to no entity`];
  try {
    entity.parse(item);
    return [];
  } catch (error) {
    return [`${name} is no ${entity.declaration.name}: ${error.message}`];
  }
}

describe.each(savedReleases())('the items of release %s', (version) => {
  const portal = useUpgradedPortal(version);

  it('each fit a declared entity, once migrated', async () => {
    const items = await itemsOf(portal);
    expect(items.length).toBeGreaterThan(100);
    expect(items.flatMap(problemsOf)).toEqual([]);
  });
});

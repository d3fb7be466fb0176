import { expect, it, vi } from 'vitest';
import { entities } from './entity';
import { mainTable } from './tables';

// The socket client reads its address when it loads.
vi.stubEnv('SOCKET_URL', 'wss://socket.example');
await Promise.all(
  Object.values(import.meta.glob(['../**/*.ts', '!../**/*.test.ts'])).map((load) => load()),
);

const nameOf = (entity) => entity.declaration.name;
const keyOf = ({ pk, sk }) => `\`${pk.pattern}\` / \`${sk.pattern}\``;
const mayCollide = (a, b) => a.pk.overlaps(b.pk) && a.sk.overlaps(b.sk);

const pairs = entities.flatMap((a, at) =>
  entities.slice(at + 1).flatMap((b) => (a.table === b.table ? [[a, b]] : [])),
);
const namesOf = (found) => found.map((pair) => pair.map(nameOf).join(' and '));

it('gives no two entities the same key, whatever text fills its parts', () => {
  expect(entities.length).toBeGreaterThan(50);
  expect(namesOf(pairs.filter(([a, b]) => mayCollide(a, b)))).toEqual([]);
});

it('gives no two entities the same place in an index', () => {
  const shareIndex = ([a, b]) =>
    a.indexes.some((one) =>
      b.indexes.some((other) => one.name === other.name && mayCollide(one, other)),
    );
  expect(namesOf(pairs.filter(shareIndex))).toEqual([]);
});

it('gives each entity a name of its own', () => {
  expect(new Set(entities.map(nameOf)).size).toBe(entities.length);
});

function tableOf(isWanted) {
  const rows = entities.filter(isWanted).map((entity) => {
    const { name, expiry, bound } = entity.declaration;
    const indexes = entity.indexes.map((index) => `<br>${index.name}: ${keyOf(index)}`);
    return `| ${keyOf(entity)}${indexes.join('')} | ${name} | ${expiry?.after ?? ''} | ${bound} |`;
  });
  const header = '| Partition key / sort key | Item | Expires after | What bounds its size |';
  return [header, '| --- | --- | --- | --- |', ...rows.sort()].join('\n');
}

it('is described by docs/storage.md', async () => {
  await expect(`# Storage

The portal keeps two DynamoDB tables. Each kind of item is declared once, with \`defineEntity\`, beside
the code that uses it. Names in braces are filled in from the item. DynamoDB allows an item 400 KB,
so each declaration says what bounds its size.

This page is made from those declarations: \`npm test -- storage-layout --update\` rewrites it.

## Main table

${tableOf((entity) => entity.table === mainTable)}

## Telemetry table

${tableOf((entity) => entity.table !== mainTable)}
`).toMatchFileSnapshot('../../docs/storage.md');
});

import { marshall } from '@aws-sdk/util-dynamodb';
import { expect, it } from 'vitest';
import { createClient, deleteClient, updateClient } from '#shared/clients/contracts';
import { importClients } from '#shared/imports/contracts';
import { dynamodb } from '../../infra/local/dynamodb/service';
import { usePortal } from '../support/portal';

const portal = usePortal({ lines: 2 });
const TAKEN = 'A client with this name already exists';

/** As release 0.1.0 stored it, spacing and all. */
async function addReleasedClient(name) {
  const { clientId } = await portal.addClient(`Placeholder ${crypto.randomUUID()}`);
  const stored = (await portal.storedItems('CLIENTS')).find((each) => each.sk === clientId);
  const reservation = { pk: `CLIENT_NAME#${name.toLowerCase()}`, sk: 'NAME', clientId };
  const database = dynamodb.of(portal.host);
  const TableName = database.tableNames.find((each) => each.includes('Main'));
  for (const item of [{ ...stored, name }, reservation]) {
    await database.run('PutItem', { TableName, Item: marshall(item) });
  }
  // Any change makes the cached list of clients reload.
  await portal.addClient(`Placeholder ${crypto.randomUUID()}`);
  return { clientId, name };
}

it('keeps names unique whatever their spacing', async () => {
  expect(await portal.addClient('Example \u00a0Mines')).toMatchObject({ name: 'Example Mines' });
  await expect(portal.addClient('example  mines')).rejects.toThrow(TAKEN);
});

it('says that a long name is too long', async () => {
  const name = 'n'.repeat(201);
  const tooLong = 'Client name must be 200 characters or less';
  await expect(portal.admin(createClient, { name })).rejects.toMatchObject({
    fields: { name: tooLong },
  });
  const { results } = await portal.admin(importClients, { dryRun: true, rows: [{ name }] });
  expect(results[0].error).toBe(tooLong);
});

it('guards a name that the release stored with two spaces, until it is deleted', async () => {
  const released = await addReleasedClient('Example  Farms');
  const { clientId } = await portal.addClient('Example Rivals');
  await expect(portal.addClient('Example Farms')).rejects.toThrow(TAKEN);
  await expect(portal.admin(updateClient, { clientId, name: 'example farms' })).rejects.toThrow(
    TAKEN,
  );
  await portal.admin(deleteClient, released);
  expect(await portal.addClient('Example Farms')).toMatchObject({ name: 'Example Farms' });
});

it("keeps the release's twins editable, and never guesses between them", async () => {
  await portal.addClient('Example Lodges');
  const twin = await addReleasedClient('Example  Lodges');
  expect(await portal.admin(updateClient, { ...twin, notes: 'Kept' })).toMatchObject(twin);
  const rows = [{ name: twin.name }, { name: 'example lodges' }];
  expect((await portal.admin(importClients, { dryRun: true, rows })).results).toMatchObject([
    { createsClient: false, error: null },
    { error: expect.stringContaining('Several clients') },
  ]);
  await portal.admin(deleteClient, twin);
  await expect(portal.addClient('Example Lodges')).rejects.toThrow(TAKEN);
});

import { beforeAll } from 'vitest';
import { assignUser } from '#shared/clients/contracts';
import { setGrants } from '#shared/users/contracts';
import { dynamodb } from '../../infra/local/dynamodb/service';
import { terminalsOf } from '../../infra/simulator/conditions';
import { startReceiver } from './notices';
import { usePortal } from './portal';

/**
 * Each file in test/api/permissions exports `rows`: by operation id, `[who, input]`. `who` is a key
 * of ANSWERS in permissions.test.ts, written from the product's rules and not from the contract.
 * `input(fixture, caller)` may be async, runs before each call, and gives valid input naming things that exist.
 * Test files share a process, so a row keeps what it has made on the fixture, not in its module.
 */
export const tables = import.meta.glob('../api/permissions/*.ts', { eager: true, import: 'rows' });

async function setProfileFlag(portal, { userId }, flag, value) {
  const database = dynamodb.of(portal.host);
  await database.run('UpdateItem', {
    TableName: database.tableNames.find((name) => name.includes('Main')),
    Key: { pk: { S: 'USERS' }, sk: { S: userId } },
    UpdateExpression: `SET ${flag} = :value`,
    ExpressionAttributeValues: { ':value': { BOOL: value } },
  });
}

/** A portal with one user of each kind, and the ids that the rows' inputs use. */
export function useFixture() {
  const environment = {};
  beforeAll(async () => {
    const { receiver, close } = await startReceiver();
    Object.assign(environment, { WEBHOOK_TEST_ORIGIN: receiver.origin });
    Object.assign(fixture, { receiver });
    return close;
  });
  const portal = usePortal({ lines: 24, environment });
  const fixture = { portal };
  beforeAll(async () => {
    const [line] = portal.lines;
    const [terminal] = terminalsOf(portal.store, line.serviceLineNumber);
    const { clientId } = await portal.addClient('Owning Client', [line]);
    const otherClient = await portal.addClient('Other Client', [portal.lines[13]]);
    await portal.addUser('owner@example.com', 'client', [clientId]);
    await portal.addUser('other@example.com', 'client', [otherClient.clientId], 'manager');
    await portal.addUser('manager@example.com', 'client', [clientId], 'manager');
    const viewer = await portal.addUser(
      'viewer@example.com',
      'client',
      [otherClient.clientId],
      'manager',
    );
    await portal.admin(assignUser, { clientId, userId: viewer.userId, level: 'viewer' });
    await portal.addUser('tech@example.com', 'tech_admin');
    for (const [name, grant] of Object.entries({
      bookkeeper: 'finance',
      installer: 'field_work',
    })) {
      const { userId } = await portal.addUser(`${name}@example.com`, 'tech_admin');
      await portal.admin(setGrants, { userId, grants: [grant] });
    }
    await setProfileFlag(
      portal,
      await portal.addUser('held@example.com', 'client', [clientId], 'manager'),
      'viewOnly',
      true,
    );
    await setProfileFlag(
      portal,
      await portal.addUser('disabled@example.com', 'admin'),
      'enabled',
      false,
    );
    Object.assign(fixture, {
      clientId,
      otherClientId: otherClient.clientId,
      accountNumber: portal.accountNumber,
      serviceLineNumber: line.serviceLineNumber,
      terminalId: terminal.userTerminalId,
      routerId: terminal.routers[0].routerId,
    });
  });
  return fixture;
}

import { marshall } from '@aws-sdk/util-dynamodb';
import { beforeAll, describe, expect, it } from 'vitest';
import { listFleetRows } from '#shared/fleet-table/contracts';
import { listLines } from '#shared/fleet/contracts';
import { renameLine } from '#shared/line-actions/contracts';
import { cancelRequest, listOrders, listRequests, submitRequest } from '#shared/requests/contracts';
import { findAnything, findSpareKits } from '#shared/search/contracts';
import { MINUTE, toIso } from '#shared/time/durations';
import { dynamodb } from '../../infra/local/dynamodb/service';
import { addSpareKit } from '../../infra/simulator/demo/spare-kits';
import { terminalsOf } from '../../infra/simulator/conditions';
import { invoiceFor, setUpBilling } from '../support/invoices';
import { usePortal } from '../support/portal';
import { activation, lineRequest, runRequest } from '../support/requests';

const portal = usePortal({ lines: 4 });
const NAMES = ['Tete Branch 21', 'Tete Branch 2', 'Beira Branch', 'Tete Clinic'];
const CUSTOMER = 'teller@example.com';
const TECH = 'tech@example.com';
let invoice;

const find = (search) => portal.admin(findAnything, { search });
const namesIn = ({ items }) => items.map((line) => line.nickname);

beforeAll(async () => {
  for (const [at, nickname] of NAMES.entries()) {
    const { serviceLineNumber } = portal.lines[at];
    await portal.admin(renameLine, { serviceLineNumber, nickname });
  }
  const { clientId } = await portal.addClient('Imaginary Bank', portal.lines.slice(0, 3));
  await portal.addClient('Pretend Health', [portal.lines[3]]);
  await portal.addUser(CUSTOMER, 'client', [clientId], 'manager');
  await portal.addUser(TECH, 'tech_admin');
  await setUpBilling(portal, clientId);
  invoice = await invoiceFor(portal, clientId, '100');
});

describe('a search', () => {
  it('needs each word in any field, in every list of lines', async () => {
    const search = 'bank TÉTE';
    const wanted = expect.arrayContaining(['Tete Branch 2', 'Tete Branch 21']);
    for (const found of [
      await portal.admin(listLines, { search }),
      await portal.admin(listFleetRows, { search }),
      (await find(search)).lines,
    ]) {
      expect(namesIn(found)).toEqual(wanted);
      expect(namesIn(found)).not.toContain('Tete Clinic');
    }
    expect((await find('bank clinic')).lines.total).toBe(0);
  });

  it('finds a line by the id of its terminal or router, as Starlink writes them anywhere', async () => {
    const [{ userTerminalId, routers }] = terminalsOf(
      portal.store,
      portal.lines[0].serviceLineNumber,
    );
    const [{ routerId }] = routers;
    const ids = [userTerminalId, `ut${userTerminalId}`, `Router-${routerId}`, routerId.slice(-8)];
    for (const id of ids) {
      expect(namesIn((await find(id.toUpperCase())).lines)).toEqual(['Tete Branch 21']);
    }
  });

  it('finds clients, invoices and users, and says which is meant exactly', async () => {
    expect(await find('imaginary bank')).toMatchObject({
      clients: { items: [{ name: 'Imaginary Bank' }], fit: 0 },
      invoices: { items: [{ number: invoice.number }], fit: 2 },
    });
    expect((await find(invoice.number)).invoices).toMatchObject({
      items: [{ invoiceId: invoice.invoiceId, clientName: 'Imaginary Bank' }],
      fit: 0,
    });
    expect((await find('teller@')).users.items).toEqual([{ email: CUSTOMER, fullName: null }]);
  });

  it('shows each caller only what they may open', async () => {
    const totalsFor = async (email, search) => {
      const found = await portal.as(email)(findAnything, { search });
      return Object.keys(found).filter((group) => found[group].total > 0);
    };
    await runRequest(portal, activation(portal, { serviceLineName: 'Imaginary Bank Depot' }));
    expect(await totalsFor(TECH, 'imaginary')).toEqual(['lines', 'clients', 'requests']);
    expect(await totalsFor(TECH, 'teller@')).toEqual([]);
    expect(await totalsFor(CUSTOMER, 'imaginary')).toEqual(['lines']);
    const { serviceLineNumber } = portal.lines[3];
    const [{ userTerminalId }] = terminalsOf(portal.store, serviceLineNumber);
    for (const search of ['Tete Clinic', serviceLineNumber, userTerminalId, 'Bank Depot']) {
      expect(await totalsFor(CUSTOMER, search)).toEqual([]);
    }
  });

  it('finds kits on no line, and asks Starlink once while someone types', async () => {
    addSpareKit(portal.store, 'KIT55500001', portal.accountNumber);
    await portal.admin(findSpareKits, { search: 'kit5' });
    const calls = portal.starlinkCalls.length;
    expect(await portal.admin(findSpareKits, { search: 'kit55500001' })).toMatchObject({
      items: [{ kitSerial: 'KIT55500001', state: 'in_stock' }],
      isComplete: true,
    });
    expect(portal.starlinkCalls).toHaveLength(calls);
  });
});

describe('a search of requests', () => {
  const NEWER = 650;

  /** Stores cancelled copies of a request, each a millisecond younger than the last. */
  async function buryUnderNewer(requestId) {
    const stored = (await portal.storedItems('REQUEST#')).find(
      (each) => each.requestId === requestId,
    );
    const database = dynamodb.of(portal.host);
    const TableName = database.tableNames.find((name) => name.includes('Main'));
    for (let count = 1; count <= NEWER; count++) {
      const createdAt = toIso(Date.parse(stored.createdAt) + count);
      const place = `${createdAt}#${stored.reference}`;
      const item = {
        ...stored,
        pk: `REQUEST#newer-${count}`,
        requestId: `newer-${count}`,
        createdAt,
        status: 'cancelled',
        awaitingApproval: false,
        gsi1sk: place,
        gsi2pk: 'REQUESTS#unlocking#cancelled',
        gsi2sk: place,
        message: { ...stored.message, reason: 'Surplus' },
      };
      await database.run('PutItem', { TableName, Item: marshall(item) });
    }
  }

  async function file() {
    portal.clock.advance(6 * MINUTE);
    await portal.fire('request-directory');
  }

  it('reaches one of any age, before and after filing, and follows its status', async () => {
    const old = lineRequest('unlocking', portal.lines[2], { reason: 'Sold to Café Zoë' });
    await portal.admin(submitRequest, old);
    const { requestId } = old;
    await buryUnderNewer(requestId);
    const list = (search) => portal.admin(listRequests, { type: 'unlocking', search });
    const expectFound = async (status) => {
      expect(await list('zoe CAFE beira')).toMatchObject({
        items: [{ requestId, status }],
        counts: { [status]: 1 },
        isSearchPartial: false,
      });
      expect((await find('cafe imaginary')).requests.items).toMatchObject([{ requestId, status }]);
      expect((await list('surplus')).total).toBe(NEWER);
    };

    await expectFound('pending');
    await file();
    await expectFound('pending');
    await portal.admin(cancelRequest, { requestId });
    await expectFound('cancelled');

    const recent = lineRequest('unlocking', portal.lines[1], { reason: 'Gone to a bakery' });
    await portal.admin(submitRequest, recent);
    expect((await list('bakery')).total).toBe(1);
    await file();
    await file();
    await expectFound('cancelled');
    expect((await list('bakery')).total).toBe(1);
    const { readUnits } = await portal.measure(() => list('cafe'), 'REQUEST');
    expect(readUnits).toBeLessThanOrEqual(8);

    const { serviceLineNumber } = old;
    await portal.admin(renameLine, { serviceLineNumber, nickname: 'Harbour Branch' });
    expect((await list('cafe harbour')).total).toBe(1);
    expect((await list('cafe beira')).total).toBe(0);
  });

  it('lists the waiting orders of every type together', async () => {
    const failing = activation(portal, { kitId: 'KIT00000404', serviceLineName: 'Quayside' });
    const waiting = lineRequest('unlocking', portal.lines[0], { reason: 'Quayside closed' });
    await runRequest(portal, failing);
    await portal.admin(submitRequest, waiting);
    const ids = [waiting.requestId, failing.requestId];
    const idsOf = async (input) =>
      (await portal.admin(listOrders, input)).items.map(({ requestId }) => requestId);
    expect(await idsOf({ limit: 2 })).toEqual(ids);
    expect(await idsOf({ limit: 1, page: 2 })).toEqual([failing.requestId]);
    expect(await idsOf({ search: 'quayside' })).toEqual(ids);
    expect(await idsOf({ search: 'quayside', show: 'failed' })).toEqual([failing.requestId]);
  });
});

import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { getLine } from '#shared/fleet/contracts';
import * as contracts from '#shared/terminals/contracts';
import { HOUR, MINUTE } from '#shared/time/durations';
import { terminalsOf } from '../../infra/simulator/conditions';
import { addDemoAccount } from '../../infra/simulator/demo/fleet';
import { addSpareKit } from '../../infra/simulator/demo/spare-kits';
import { terminals } from '../../infra/simulator/records';
import { ADMIN, usePortal } from '../support/portal';
import { checkAgainstStarlink, hasStarlinkOpenApi } from '../support/starlink-contract';

const portal = usePortal({ lines: 16 });
afterEach(() => {
  portal.faults.clear();
  portal.clock.advance(2 * MINUTE);
});

const lineAt = (position) => ({ serviceLineNumber: portal.lines[position].serviceLineNumber });
const dishesAt = (position) => terminalsOf(portal.store, lineAt(position).serviceLineNumber);
const add = (position, device, reason = '') =>
  portal.admin(contracts.addTerminal, { ...lineAt(position), device, reason });
const remove = (position, dish = dishesAt(position)[0]) =>
  portal.admin(contracts.removeTerminal, {
    ...lineAt(position),
    terminalId: dish.userTerminalId,
    reason: 'Storm damage',
  });
const rowAt = async (position) =>
  (await portal.admin(contracts.listSubscriptions, { search: lineAt(position).serviceLineNumber }))
    .items[0];

async function historyAt(position) {
  return (await portal.storedItems('AUDIT'))
    .filter(
      (row) => row.gsi2pk === 'HISTORY' && row.subject.id === lineAt(position).serviceLineNumber,
    )
    .sort((a, b) => a.sk.localeCompare(b.sk));
}
const actionsAt = async (position) => (await historyAt(position)).map((row) => row.action);

/** The removal's outcome cannot be learned: its reply is lost, and so is the look that follows. */
async function removePartially(position, effect) {
  portal.faults.add({ method: 'DELETE', effect });
  portal.faults.add({ method: 'GET', effect: { status: 503 } });
  expect(await remove(position)).toMatchObject({
    status: 'partially_removed',
    problem: expect.stringContaining('Terminal removal failed at steps'),
  });
}

describe('adding a terminal to a line', () => {
  it('adopts a new kit first, shows it at once, and records it once', async () => {
    const kit = addSpareKit(portal.store, 'KIT70000001');
    const bare = async () =>
      (await portal.admin(contracts.listSubscriptions, { withoutTerminals: true })).items
        .map((line) => line.serviceLineNumber)
        .sort();
    const bareAtStarlink = () =>
      portal.lines
        .filter((_, position) => dishesAt(position).length === 0)
        .map((line) => line.serviceLineNumber)
        .sort();
    expect(await bare()).toEqual(bareAtStarlink());
    expect(await bare()).toContain(lineAt(4).serviceLineNumber);
    portal.faults.add({ method: 'POST', path: /user-terminals/, effect: 'reply-lost' });

    await Promise.allSettled([
      add(4, ' kit70000001', 'New site'),
      add(4, 'KIT70000001', 'New site'),
    ]);
    await expect(add(4, `ut${kit.userTerminalId}`)).rejects.toThrow('already on this service line');
    expect(await bare()).toEqual(bareAtStarlink());
    expect(await bare()).not.toContain(lineAt(4).serviceLineNumber);
    expect((await portal.admin(getLine, lineAt(4))).terminals[0].routers).toHaveLength(1);
    const after = {
      terminalId: kit.userTerminalId,
      kitSerial: 'KIT70000001',
      dishSerial: kit.dishSerialNumber,
    };
    expect(await historyAt(4)).toMatchObject([
      { action: 'terminal.added', after, notes: 'New site' },
    ]);
  });

  it('says why it cannot, and records no addition', async () => {
    addSpareKit(portal.store, 'KIT70000002', portal.accountNumber);
    await expect(add(0, '')).rejects.toThrow('Please enter a Terminal ID or Kit Serial Number');
    await expect(add(0, 'a/b')).rejects.toThrow('Invalid input format');
    await expect(add(0, 'KIT79999999')).rejects.toThrow('No such device');
    await expect(add(0, dishesAt(1)[0].kitSerialNumber)).rejects.toThrow(
      lineAt(1).serviceLineNumber,
    );
    await expect(add(0, 'KIT70000002')).rejects.toThrow('as many terminals as its plan allows');
    await expect(add(7, 'KIT70000002')).rejects.toThrow('inactive');
    expect(await historyAt(0)).toEqual([]);
  });
});

describe('removing a terminal', () => {
  // Line 6 has room for a dish.
  beforeAll(async () => void (await remove(6)));

  it('holds it back from every line for 10 minutes, by any of its names', async () => {
    const [dish] = dishesAt(5);
    expect(await remove(5)).toEqual({ status: 'removed', problem: null });
    await expect(remove(5, dish)).rejects.toThrow('not on this service line');
    expect([dishesAt(5), (await rowAt(5)).terminals]).toEqual([[], []]);

    portal.clock.advance(9 * MINUTE);
    for (const name of [dish.kitSerialNumber, dish.dishSerialNumber, `UT${dish.userTerminalId}`]) {
      await expect(add(6, name)).rejects.toThrow(/recently removed. You can re-add in 0[01]:\d\d/);
    }
    const recent = () => portal.admin(contracts.listRemovedTerminals, lineAt(5));
    const spare = await portal.admin(contracts.listSpareTerminals, {
      ...lineAt(6),
      search: dish.kitSerialNumber.toLowerCase(),
    });
    for (const { items } of [await recent(), spare]) {
      expect(items.map((item) => [item.terminalId, item.waitMs > 0])).toEqual([
        [dish.userTerminalId, true],
      ]);
    }

    portal.clock.advance(MINUTE);
    await add(5, dish.userTerminalId);
    expect((await recent()).items).toEqual([]);
    expect(await historyAt(5)).toMatchObject([
      {
        action: 'terminal.removed',
        before: { kitSerial: dish.kitSerialNumber },
        notes: 'Storm damage',
      },
      { action: 'terminal.added' },
    ]);
  });

  it('leaves the other terminal of a line, and finishes when only the reply was lost', async () => {
    const [, other] = dishesAt(2);
    portal.faults.add({ method: 'DELETE', effect: 'reply-lost' });
    expect((await remove(2)).status).toBe('removed');
    expect((await rowAt(2)).terminals).toMatchObject([{ terminalId: other.userTerminalId }]);
  });

  it('changes nothing when Starlink refuses', async () => {
    portal.faults.add({ method: 'DELETE', effect: { refusal: 'Not today' } });
    await expect(remove(8)).rejects.toThrow(/Terminal removal failed at steps.*Not today/);
    expect(await rowAt(8)).toMatchObject({ terminals: { length: 1 }, partialRemovals: [] });
    expect(await historyAt(8)).toEqual([]);
  });

  it.each([
    [9, 'reply-lost'],
    [10, 'request-lost'],
  ])('is partial until the clean-up finishes it (line %i, %s)', async (position, effect) => {
    const [dish] = dishesAt(position);
    await removePartially(position, effect);
    await portal.fire('removal-clean-up');
    expect((await rowAt(position)).partialRemovals).toHaveLength(1);
    portal.faults.clear();
    await expect(add(6, dish.kitSerialNumber)).rejects.toThrow('must be finished first');

    await portal.fire('removal-clean-up');
    await portal.fire('removal-clean-up');
    expect(await rowAt(position)).toMatchObject({ terminals: [], partialRemovals: [] });
    expect(dishesAt(position)).toEqual([]);
    expect(await actionsAt(position)).toEqual(['terminal.partially_removed', 'terminal.removed']);
  });

  it('can be finished by hand, also after a sync has dropped the terminal', async () => {
    const [dish] = dishesAt(11);
    await removePartially(11, 'reply-lost');
    portal.faults.clear();
    await portal.sync();
    expect((await remove(11, dish)).status).toBe('removed');
    expect(await actionsAt(11)).toEqual(['terminal.partially_removed', 'terminal.removed']);
  });

  it('does not take a dish off its line hours after it was asked to', async () => {
    await removePartially(12, 'request-lost');
    portal.faults.clear();
    portal.clock.advance(2 * HOUR);
    await portal.fire('removal-clean-up');
    expect(dishesAt(12)).toHaveLength(1);
    expect(await rowAt(12)).toMatchObject({ terminals: { length: 1 }, partialRemovals: [] });
  });
});

describe('a batch of kits', () => {
  async function run(kits, accountNumber = undefined) {
    const { batchId } = await portal.admin(contracts.addKits, { kits, accountNumber });
    await portal.settle();
    return () => portal.admin(contracts.getKitBatch, { batchId }).then((batch) => batch.items);
  }
  const accountOf = (kit) => terminals(portal.store).get(kit.userTerminalId).accountNumber;

  it('reports each bad one and adds the rest, from a column pasted from a spreadsheet', async () => {
    const good = ['KIT71000001', 'KIT71000002'].map((serial) => addSpareKit(portal.store, serial));
    addSpareKit(portal.store, 'KIT71000003', 'ACC-OTHER');
    addSpareKit(portal.store, 'KIT71000004', portal.accountNumber);
    const before = (await portal.admin(contracts.listKitAdditions)).counts;
    const column = [
      '\ufeffKIT71000001',
      'n/a',
      '"KIT71000003"\t',
      '',
      'kit71000001',
      'KIT79999999',
      'KIT71000004',
      `ut${good[1].userTerminalId};`,
    ];
    const items = await (await run(column.join('\r\n')))();
    expect(items.map((item) => [item.status, item.error])).toEqual([
      ['completed', null],
      ['failed', expect.stringContaining('Invalid input format')],
      ['failed', 'Starlink refused: The device is already on an account'],
      ['failed', 'Starlink refused: No such device'],
      ['failed', 'It is already on this account'],
      ['completed', null],
    ]);
    expect(items[5]).toMatchObject({
      terminal: { kitSerial: 'KIT71000002' },
      initiatedBy: { email: ADMIN },
    });
    expect(good.map(accountOf)).toEqual([portal.accountNumber, portal.accountNumber]);

    expect(
      await portal.admin(contracts.listKitAdditions, { status: 'failed', limit: 3, page: 9 }),
    ).toMatchObject({
      items: [{ device: 'n/a' }],
      total: 4,
      page: 2,
      counts: { pending: 0, processing: 0, completed: before.completed + 2, failed: 4 },
    });
  });

  it("waits out Starlink's rate limit with a full batch, and fails no kit for it", async () => {
    const serials = Array.from(
      { length: 20 },
      (_, at) => addSpareKit(portal.store, `KIT720000${at + 10}`).kitSerialNumber,
    );
    portal.faults.add({
      method: 'POST',
      path: /user-terminals/,
      effect: { status: 429, retryAfterSeconds: 60 },
    });
    const results = await run(serials.join(' '));
    expect((await results()).filter(contracts.isFinished)).toEqual([]);
    portal.faults.clear();
    portal.faults.add({ method: 'POST', path: /user-terminals/, times: 1, effect: 'reply-lost' });
    await portal.fire('upkeep');
    expect((await results()).map((item) => item.status)).toEqual(serials.map(() => 'completed'));

    await expect(run(`${serials} KIT1`)).rejects.toThrow('Please limit to 20 devices per batch');
    await expect(run(' ,;\n')).rejects.toThrow('Please enter at least one Terminal ID');
  });
});

describe('a batch of kits with a second account', () => {
  const other = usePortal({ lines: 1 });

  it('asks which account once there are several', async () => {
    const second = addDemoAccount(other.store, 'Second Reseller', 1, other.clock.now());
    await other.connect(second);
    const kit = addSpareKit(other.store, 'KIT73000001');
    const run = (accountNumber) =>
      other.admin(contracts.addKits, { kits: 'KIT73000001', accountNumber });
    await expect(run(undefined)).rejects.toThrow('Choose the Starlink account');
    await expect(run('ACC-1')).rejects.toThrow('ACC-1 is not connected');
    await run(second.accountNumber);
    await other.settle();
    expect(terminals(other.store).get(kit.userTerminalId).accountNumber).toBe(second.accountNumber);
  });
});

function checkTerminalCalls() {
  const calls = portal.starlinkCalls.filter((call) => call.path.includes('user-terminals'));
  const { checked, ...faults } = checkAgainstStarlink(calls);
  expect(faults).toEqual({ problems: [], undeclared: [] });
  return checked;
}

// Whatever the other tests sent and received keeps to the file too.
if (hasStarlinkOpenApi) afterAll(() => void checkTerminalCalls());

it.runIf(hasStarlinkOpenApi)("keeps to Starlink's OpenAPI file", async () => {
  await remove(13);
  await add(13, addSpareKit(portal.store, 'KIT74000001').kitSerialNumber);
  expect(checkTerminalCalls()).toHaveLength(4);
});

import { afterEach, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { getFleetHealth, getLine, listLines, syncFleet } from '#shared/fleet/contracts';
import { MINUTE } from '#shared/time/durations';
import { terminalsOf } from '../../infra/simulator/conditions';
import { newTerminal } from '../../infra/simulator/demo/fleet';
import { Random } from '../../infra/simulator/random';
import { accounts, lines, terminals } from '../../infra/simulator/records';
import { usePortal } from '../support/portal';
import { checkAgainstStarlink, hasStarlinkOpenApi } from '../support/starlink-contract';

const portal = usePortal({ lines: 130 });
const storedLines = async () =>
  (await portal.storedItems('LINE#')).filter((item) => item.sk === 'LINE');
const lineAt = (position) => portal.admin(getLine, portal.lines[position]);
const linesAtStarlink = () => lines(portal.store).all().length;

function addUnseenLine(serviceLineNumber, seed) {
  const line = { ...portal.lines[0], serviceLineNumber, nickname: 'New site' };
  const { accountNumber } = lines(portal.store).put(serviceLineNumber, line);
  const terminal = { ...newTerminal(new Random(seed), 1), accountNumber, serviceLineNumber };
  terminals(portal.store).put(terminal.userTerminalId, terminal);
}

let callsOnConnecting;
beforeAll(() => {
  callsOnConnecting = [...portal.starlinkCalls];
});

afterEach(() => {
  portal.faults.clear();
  portal.clock.advance(2 * MINUTE);
});

describe('the fleet sync', () => {
  it('writes no line when nothing changed', async () => {
    expect(await storedLines()).toHaveLength(linesAtStarlink());
    expect((await portal.measure(() => portal.sync(), 'LINE#')).writeUnits).toBe(0);
  });

  it('adds the line of a terminal that reports before a sync has seen it', async () => {
    const serviceLineNumber = 'SL-1-2-3';
    addUnseenLine(serviceLineNumber, 1);
    await portal.passTime(MINUTE);
    expect(await portal.storedItems('OVERFLOW#')).not.toEqual([]);
    await portal.passTime(MINUTE);
    expect(await portal.admin(getLine, { serviceLineNumber })).toMatchObject({
      nickname: 'New site',
      status: 'online',
    });
  });

  it.skipIf(!hasStarlinkOpenApi)(
    "follows Starlink's OpenAPI file (needs STARLINK_OPENAPI)",
    async () => {
      portal.starlinkCalls.length = 0;
      addUnseenLine('SL-4-5-6', 2);
      await portal.passTime(MINUTE);
      await portal.passTime(MINUTE);
      const calls = [...callsOnConnecting, ...portal.starlinkCalls];
      const { problems, checked, undeclared } = checkAgainstStarlink(calls);
      expect(problems).toEqual([]);
      expect(undeclared).toEqual(['POST /telemetry/stream', 'POST /token']);
      expect(checked).toEqual(
        expect.arrayContaining([
          'GET /account',
          'GET /addresses',
          'GET /addresses/{addressReferenceId}',
          'GET /service-lines',
          'GET /service-lines/{serviceLineNumber}',
          'GET /user-terminals',
        ]),
      );
    },
  );

  it.each(['gaps', 'repeats'])(
    'deletes and doubles nothing after a listing with %s',
    async (fault) => {
      const before = await storedLines();
      Object.assign(portal.faults, { listings: fault, unknownFields: true });
      await portal.sync();
      expect(await storedLines()).toEqual(before);
      expect(await portal.admin(getFleetHealth)).toMatchObject({
        syncs: [{ status: 'succeeded' }],
      });
    },
  );

  it('skips an unreadable record and keeps the rest', async () => {
    lines(portal.store).put('broken', { ...portal.lines[0], serviceLineNumber: '' });
    lines(portal.store).put(portal.lines[12].serviceLineNumber, {
      ...portal.lines[12],
      nickname: 'Renamed',
    });
    await portal.fire('fleet-sync');
    lines(portal.store).delete('broken');
    expect((await lineAt(12)).nickname).toBe('Renamed');
    const renames = (await portal.storedItems('AUDIT')).filter(
      (row) => row.action === 'line.renamed',
    );
    expect(renames).toMatchObject([
      { before: { nickname: portal.lines[12].nickname }, after: { nickname: 'Renamed' } },
    ]);
  });

  it('follows a dish that moved, and one that left the account', async () => {
    const [moved] = terminalsOf(portal.store, portal.lines[13].serviceLineNumber);
    const [gone] = terminalsOf(portal.store, portal.lines[14].serviceLineNumber);
    terminals(portal.store).put(moved.userTerminalId, {
      ...moved,
      serviceLineNumber: portal.lines[4].serviceLineNumber,
    });
    terminals(portal.store).delete(gone.userTerminalId);
    await portal.sync();
    await portal.passTime(MINUTE);
    expect(await lineAt(4)).toMatchObject({
      status: 'online',
      kitSerials: [moved.kitSerialNumber],
    });
    expect(await lineAt(13)).toMatchObject({ status: 'offline', terminals: [] });
    expect((await lineAt(14)).terminals).toEqual([]);
  });

  it('gets past an expired token, a 429 and a 500', async () => {
    portal.simulator.access.expireTokens();
    portal.faults.add({ path: /addresses/, times: 1, effect: { status: 429 } });
    portal.faults.add({ path: /user-terminals/, times: 2, effect: { status: 500 } });
    await portal.sync();
    expect(await portal.admin(getFleetHealth)).toMatchObject({ syncs: [{ status: 'succeeded' }] });
  });

  it('pauses for a long Retry-After, is joined meanwhile, and resumes from its page', async () => {
    portal.starlinkCalls.length = 0;
    portal.faults.add({ path: /user-terminals/, effect: { status: 429, retryAfterSeconds: 50 } });
    const first = await portal.admin(syncFleet);
    await portal.settle();
    expect((await portal.admin(syncFleet)).syncs[0].requestedAt).toBe(first.syncs[0].requestedAt);
    await portal.settle();
    portal.faults.clear();
    await portal.fire('upkeep');
    expect(await portal.admin(getFleetHealth)).toMatchObject({ syncs: [{ status: 'succeeded' }] });
    expect(portal.starlinkCalls.filter((call) => call.path === '/service-lines')).toHaveLength(2);
  });

  it('keeps the last known fleet, marked stale, while Starlink is down', async () => {
    await portal.passTime(0);
    portal.faults.add({ effect: 'request-lost' });
    await portal.sync();
    expect(await portal.admin(getFleetHealth)).toMatchObject({
      stale: true,
      syncs: [{ status: 'failed' }],
    });
    expect((await portal.admin(listLines)).total).toBe(linesAtStarlink());
    portal.faults.clear();
    await portal.sync();
    expect((await portal.admin(getFleetHealth)).stale).toBe(false);
  });

  it('reports a suspended account', async () => {
    const { accountNumber } = portal;
    const account = accounts(portal.store).get(accountNumber);
    accounts(portal.store).put(accountNumber, { ...account, activeSuspensions: ['Billing'] });
    onTestFinished(async () => {
      accounts(portal.store).put(accountNumber, account);
      await portal.sync();
    });
    await portal.sync();
    expect((await portal.admin(getFleetHealth)).suspensions).toEqual([
      { accountNumber, reasons: ['Billing'] },
    ]);
  });
});

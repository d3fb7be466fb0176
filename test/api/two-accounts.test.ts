import { beforeAll, describe, expect, it } from 'vitest';
import { messageOf } from '#shared/api/errors';
import { getLine, listLines } from '#shared/fleet/contracts';
import { getLinePlan } from '#shared/line-actions/contracts';
import { MINUTE } from '#shared/time/durations';
import { addDemoAccount } from '../../infra/simulator/demo/fleet';
import { credentials, lines, terminals } from '../../infra/simulator/records';
import { usePortal } from '../support/portal';

describe('two Starlink accounts', () => {
  const portal = usePortal({
    lines: 2,
    environment: { STARLINK_CALLS_PER_MINUTE: '30', STARLINK_MAX_WAIT_MS: '0' },
  });
  let second;
  let secondLine;

  beforeAll(async () => {
    second = addDemoAccount(portal.store, 'Second Reseller', 3, portal.clock.now());
    secondLine = lines(portal.store).all().at(-1);
    await portal.connect(second);
  });

  it('are listed together, and each on its own', async () => {
    await portal.passTime(2 * MINUTE);
    expect((await portal.admin(listLines)).counts).toEqual({ all: 5, online: 5, offline: 0 });
    expect((await portal.admin(listLines, { accountNumber: second.accountNumber })).total).toBe(3);
  });

  it("do not spend each other's request budget", async () => {
    portal.clock.advance(2 * MINUTE);
    const calls = await Promise.allSettled(
      Array.from({ length: 35 }, () => portal.admin(getLinePlan, portal.lines[0])),
    );
    expect(calls.filter((call) => call.reason?.status === 429).length).toBeGreaterThanOrEqual(5);
    expect(await portal.admin(getLinePlan, secondLine)).toMatchObject({ active: true });
  });

  it('share one limit of 90 calls a minute for each user, which spares other users', async () => {
    const other = portal.as((await portal.addUser('other@example.com', 'admin')).email);
    portal.clock.advance(2 * MINUTE);
    const refusals = await Promise.all(
      Array.from({ length: 90 }, () => portal.admin(getLinePlan, portal.lines[0]).catch(messageOf)),
    );
    const own = 'You have made many Starlink requests. Please wait a minute and try again.';
    expect(refusals).not.toContain(own);
    await expect(portal.admin(getLinePlan, secondLine)).rejects.toMatchObject({
      status: 429,
      message: own,
    });
    expect(await other(getLinePlan, secondLine)).toMatchObject({ active: true });
    portal.clock.advance(2 * MINUTE);
    expect(await portal.admin(getLinePlan, secondLine)).toMatchObject({ active: true });
  });

  it("keep collecting for one while Starlink rejects the other's credentials", async () => {
    credentials(portal.store).put(second.clientId, {
      ...second,
      clientSecret: 'simulated-another-0f3a9c',
    });
    portal.simulator.access.expireTokens();
    await portal.passTime(6 * MINUTE);
    expect((await portal.admin(getLine, portal.lines[0])).status).toBe('online');
    expect((await portal.admin(getLine, secondLine)).status).toBe('unknown');
    credentials(portal.store).put(second.clientId, second);
    await portal.passTime(2 * MINUTE);
  });
});

describe("an account's only kit", () => {
  const portal = usePortal({ lines: 1 });

  it('leaves its line when it moves to another account', async () => {
    const second = addDemoAccount(portal.store, 'Second Reseller', 1, portal.clock.now());
    const [from, to] = lines(portal.store).all();
    await portal.connect(second);
    const { accountNumber, serviceLineNumber } = to;
    const records = terminals(portal.store);
    for (const kit of records.all().filter((each) => each.accountNumber === from.accountNumber)) {
      records.put(kit.userTerminalId, { ...kit, accountNumber, serviceLineNumber });
    }
    const [moved] = (await portal.admin(getLine, from)).kitSerials;
    portal.clock.advance(15 * MINUTE);
    await portal.sync();
    expect((await portal.admin(getLine, from)).kitSerials).toEqual([]);
    expect((await portal.admin(getLine, to)).kitSerials).toContain(moved);
  });
});

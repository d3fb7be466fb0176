import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, describe, expect, it, onTestFinished } from 'vitest';
import { changePackage } from '#shared/catalog/contracts';
import { assignLines, createClient, listClients, unassignLine } from '#shared/clients/contracts';
import { syncFleet } from '#shared/fleet/contracts';
import { endService, getLinePlan, renameLine, topUpLine } from '#shared/line-actions/contracts';
import * as requests from '#shared/requests/contracts';
import { getRouterSettings, saveRouterSettings } from '#shared/routers/contracts';
import { draftStatements } from '#shared/statements/contracts';
import { DAY, HOUR, MINUTE, toIso } from '#shared/time/durations';
import { updateUser } from '#shared/users/contracts';
import { cognito } from '../../infra/local/cognito/service';
import { AwsError } from '../../infra/local/service';
import { terminalsOf } from '../../infra/simulator/conditions';
import { planOf } from '../../infra/simulator/plans';
import { lines } from '../../infra/simulator/records';
import { runBacklog } from '../faults/backlog';
import { START } from '../faults/cast';
import { runFaults } from '../faults/fault-run';
import { usePortal } from '../support/portal';
import { lineRequest, outcomeOf } from '../support/requests';
import { simulatedRouters } from '../support/routers';
import { calculate, rowsOf } from '../support/statements';

it('keeps every promise while 60 users work on two accounts under faults, kills and stale reads', async () => {
  const run = await runFaults({ seed: 2, rounds: 2 });
  expect(run.violations).toEqual([]);
  expect(run.injected).toMatchObject({ hostKilled: 1, functionKilled: 3 });
  expect(run.users).toBe(60);
  expect(run.injected.laggingRead).toBeGreaterThan(0);
  for (const name of ['invoices', 'payments', 'linesRestored', 'boughtByRule', 'webhookMessages']) {
    expect(run.reached[name], name).toBeGreaterThan(0);
  }
  expect(run.answers.listLines.acknowledged).toBeGreaterThan(0);
}, 480_000);

it('catches up a six-hour backlog whole, with no false notice', async () => {
  expect(await runBacklog()).toEqual([]);
});

describe('one fault at the worst moment', () => {
  const portal = usePortal({ lines: 13, now: START });
  const order = (position, count) => ({
    ...portal.lines[position],
    purchaseId: randomUUID(),
    count,
  });
  const bought = (position) =>
    planOf(portal.store, portal.lines[position]).topUps.map((topUp) => topUp.count);
  const atStarlink = (position) =>
    lines(portal.store).get(portal.lines[position].serviceLineNumber);
  const resumeKeepingEndDate = (position, endedAgo) => {
    const line = atStarlink(position);
    const endDate = toIso(portal.clock.now() - endedAgo);
    lines(portal.store).put(line.serviceLineNumber, { ...line, active: true, endDate });
  };
  async function startRelease(position) {
    const message = lineRequest('unlocking', portal.lines[position]);
    await portal.admin(requests.submitRequest, message);
    await portal.admin(requests.approveRequest, message);
    return message;
  }

  /** Hands the calls of an action whose input contains `text` to `handle`, numbered from 1. */
  function intercept(action, text, handle) {
    let number = 0;
    const interceptor = (call, proceed) =>
      call.action === action && JSON.stringify(call.input).includes(text)
        ? handle(proceed, ++number, call.input)
        : proceed();
    portal.host.interceptors.add(interceptor);
    onTestFinished(() => void portal.host.interceptors.delete(interceptor));
  }
  const ORDER_DONE = '"outcome":{"S":"done"}';
  const refuse = () => Promise.reject(new AwsError('RetriesExhausted', 'Injected'));
  const loseReply = () => Promise.reject(new AwsError('InternalServerError', 'Injected', 500));

  afterEach(() => {
    portal.faults.clear();
    portal.clock.advance(2 * MINUTE);
  });

  it("does not take someone else's top-up for an unconfirmed one, and keeps warning of it", async () => {
    const unconfirmed = order(0, 1);
    portal.faults.add({ path: /top-up/, times: 1, effect: 'request-lost' });
    await expect(portal.admin(topUpLine, unconfirmed)).rejects.toThrow('An admin must check');
    await portal.admin(topUpLine, order(0, 2));
    await expect(portal.admin(topUpLine, unconfirmed)).rejects.toThrow('An admin must check');
    expect(bought(0)).toEqual([2]);
    expect((await portal.admin(getLinePlan, portal.lines[0])).unconfirmedTopUpAt).not.toBeNull();
  });

  it('reports a purchase as made when only its bookkeeping fails', async () => {
    intercept('PutItem', ORDER_DONE, refuse);
    intercept('DeleteItem', 'LEASE#line-action', refuse);
    await portal.admin(topUpLine, order(4, 1));
    expect(bought(4)).toEqual([1]);
  });

  it('lets a purchase that never left be tried again', async () => {
    let isDown = false;
    intercept('PutItem', 'ORDERS#', (proceed, number) => ((isDown = number === 1), proceed()));
    intercept('UpdateItem', 'BUDGET#', (proceed) => (isDown ? refuse() : proceed()));
    const topUp = order(8, 1);
    await expect(portal.admin(topUpLine, topUp)).rejects.toThrow('Please try again');
    isDown = false;
    await portal.admin(topUpLine, topUp);
    expect(bought(8)).toEqual([1]);
  });

  it('does not call a change refused when an earlier try of it may have landed', async () => {
    portal.faults.add({ path: /nickname/, times: 1, effect: 'reply-lost' });
    portal.faults.add({ path: /nickname/, effect: { status: 429 } });
    await portal.admin(renameLine, { ...portal.lines[1], nickname: 'Landed' });
    expect(atStarlink(1).nickname).toBe('Landed');

    portal.faults.clear();
    portal.clock.advance(2 * MINUTE);
    portal.faults.add({ path: /nickname/, times: 1, effect: 'request-lost' });
    portal.faults.add({ path: /nickname/, effect: { status: 429 } });
    const rename = portal.admin(renameLine, { ...portal.lines[1], nickname: 'Lost' });
    await expect(rename).rejects.toMatchObject({
      status: 504,
      message: expect.stringContaining('may have taken effect'),
    });
  });

  it('does not let a package change resume a line that a release is cancelling', async () => {
    let release;
    const hasTriedToCancel = async () => {
      const { steps } = await portal.admin(requests.getRequest, release);
      const { status, error } = steps.find((step) => step.name === 'cancel_line');
      return status === 'completed' || error !== null;
    };
    intercept('PutItem', 'change_package', async (proceed, number) => {
      if (number > 1) return proceed();
      release = await startRelease(9);
      while (!(await hasTriedToCancel())) await sleep(50);
      return proceed();
    });
    await portal.admin(changePackage, {
      ...portal.lines[9],
      productId: 'demo-business-fixed-2tb-usd',
      recurringDataBlocks: [],
      applies: 'now',
      changeId: randomUUID(),
    });
    expect((await outcomeOf(portal, release)).status).toBe('completed');
    expect(atStarlink(9).active).toBe(false);
  });

  it.each([
    ['an hour', HOUR],
    ['a month', 30 * DAY],
  ])('cancels a resumed line that still shows an end date of %s ago', async (_, endedAgo) => {
    resumeKeepingEndDate(10, endedAgo);
    const { endDate } = await portal.admin(getLinePlan, portal.lines[10]);
    await portal.admin(endService, { ...portal.lines[10], endNow: false });
    expect(Date.parse(atStarlink(10).endDate)).toBeGreaterThan(portal.clock.now());
    expect(endDate === null).toBe(endedAgo > DAY);
  });

  it('leaves the dish on a resumed line that still shows its end date', async () => {
    portal.faults.add({ method: 'DELETE', path: /user-terminals/, effect: { refusal: 'No' } });
    const release = await startRelease(5);
    await outcomeOf(portal, release);
    portal.faults.clear();
    resumeKeepingEndDate(5, HOUR);
    await portal.admin(requests.resumeRequest, release);
    expect((await outcomeOf(portal, release)).error).toContain('its kits were left on it');
    expect(terminalsOf(portal.store, release.serviceLineNumber)).toHaveLength(1);
  });

  it('locks bypass mode after a save that got no answer, and not after a refusal', async () => {
    const routerId = simulatedRouters(portal).routerAt(2);
    const read = async () => (await portal.admin(getRouterSettings, { routerId })).config;
    const { version, settings } = await read();
    const save = { routerId, version, settings: { ...settings, bypassMode: true } };
    const locks = [];
    for (const effect of [{ refusal: 'No' }, 'reply-lost']) {
      const remove = portal.faults.add({ method: 'PUT', effect });
      const saving = portal.admin(saveRouterSettings, {
        ...save,
        applyTo: 'all',
        confirmDangerous: true,
      });
      const outcome = await saving.then(() => 'saved').catch((error) => error.message);
      remove();
      locks.push([outcome, (await read()).bypassLockSeconds > 0]);
    }
    // The save whose reply was lost is found to have taken effect.
    expect(locks).toEqual([
      [expect.stringContaining('Starlink refused'), false],
      ['saved', true],
    ]);
  });

  it('does not show a user as enabled whom an overlapping change shuts out', async () => {
    const { userId, email } = await portal.addUser('contested@example.com', 'client');
    let enabling;
    intercept('AdminDisableUser', userId, async (proceed) => {
      enabling = await portal.admin(updateUser, { userId, enabled: true }).catch((error) => error);
      return proceed();
    });
    await portal.admin(updateUser, { userId, enabled: false });
    expect(enabling).toMatchObject({ status: 409 });
    await portal.admin(updateUser, { userId, enabled: true });
    expect(cognito.of(portal.host).users.require(email).enabled).toBe(true);
  });

  it('bills a top-up to who held the line when it was sent, however often it was confirmed', async () => {
    const { serviceLineNumber } = portal.lines[12];
    const [first, next] = [await portal.addClient('First'), await portal.addClient('Next')];
    const serviceLineNumbers = [serviceLineNumber];
    const effectiveAt = '2026-01-01T00:00:00Z';
    await portal.admin(assignLines, { ...first, serviceLineNumbers, effectiveAt });
    const twice = order(12, 3);
    intercept('PutItem', ORDER_DONE, (proceed, number) => (number === 1 ? refuse() : proceed()));
    await portal.admin(topUpLine, twice);
    await portal.admin(topUpLine, twice);

    const late = order(12, 1);
    portal.faults.add({ path: /top-up/, effect: 'reply-lost' });
    intercept('PutItem', `"orderId":{"S":"${late.purchaseId}"}`, (proceed, number) => {
      if (number === 1) portal.faults.add({ method: 'GET', effect: { status: 503 } });
      return proceed();
    });
    await expect(portal.admin(topUpLine, late)).rejects.toThrow('An admin must check');
    portal.faults.clear();
    await portal.admin(unassignLine, { ...first, serviceLineNumber });
    await portal.admin(assignLines, { ...next, serviceLineNumbers });
    await portal.admin(topUpLine, late);
    await portal.admin(topUpLine, order(12, 5));

    await calculate(portal, draftStatements, '2027-03');
    const topUps = (await rowsOf(portal, '2027-03')).filter((row) => row.kind === 'top_up');
    expect(topUps.map((row) => `${row.clientName} ${row.quantity}`)).toEqual(['First 4', 'Next 5']);
  });

  it('waits for the verdict on a transaction that is still running', async () => {
    const tokens = new Set();
    intercept('TransactWriteItems', 'Patient Client', async (proceed, number, input) => {
      tokens.add(input.ClientRequestToken);
      if (number === 1) return proceed().then(loseReply);
      if (number === 2) throw new AwsError('TransactionInProgressException', 'Injected');
      return proceed();
    });
    await portal.admin(createClient, { name: 'Patient Client' });
    const { total } = await portal.admin(listClients, { search: 'Patient' });
    expect([tokens.size, total]).toEqual([1, 1]);
  });

  it("runs a job that was asked for while the last run's final write was being repeated", async () => {
    const listings = () => portal.starlinkCalls.filter(({ path }) => path === '/addresses').length;
    const before = listings();
    let isBetween = false;
    intercept('SendMessage', 'fleet-sync', (proceed, _number, input) => {
      if (isBetween) input.DelaySeconds = 60;
      return proceed();
    });
    intercept('UpdateItem', '"succeeded"', async (proceed, number) => {
      if (number > 1) return proceed();
      await proceed();
      isBetween = true;
      await portal.admin(syncFleet);
      isBetween = false;
      return loseReply();
    });
    await portal.sync();
    portal.clock.advance(MINUTE);
    await portal.settle();
    expect(listings()).toBe(before + 2);
  });
});

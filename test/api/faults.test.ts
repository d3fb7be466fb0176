import { randomUUID } from 'node:crypto';
import { afterEach, describe, expect, it, onTestFinished } from 'vitest';
import { createClient, listClients } from '#shared/clients/contracts';
import { syncFleet } from '#shared/fleet/contracts';
import { getLinePlan, renameLine, topUpLine } from '#shared/line-actions/contracts';
import { MINUTE } from '#shared/time/durations';
import { AwsError } from '../../infra/local/service';
import { planOf } from '../../infra/simulator/plans';
import { runBacklog } from '../faults/backlog';
import { runFaults } from '../faults/fault-run';
import { usePortal } from '../support/portal';

it('keeps every promise while 50 users work under faults and kills', async () => {
  const run = await runFaults({ seed: 1, rounds: 2 });
  expect(run.violations).toEqual([]);
  expect(run.injected).toMatchObject({ hostKilled: 1, functionKilled: 2 });
  expect(Object.keys(run.acknowledged)).toContain('listLines');
}, 480_000);

it('catches up a six-hour backlog whole, with no false notice', async () => {
  expect(await runBacklog()).toEqual([]);
});

describe('one fault at the worst moment', () => {
  const portal = usePortal({ lines: 13 });
  const order = (position, count) => ({
    ...portal.lines[position],
    purchaseId: randomUUID(),
    count,
  });
  const bought = (position) =>
    planOf(portal.store, portal.lines[position]).topUps.map((topUp) => topUp.count);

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
    intercept('UpdateItem', 'INTENT#', refuse);
    intercept('DeleteItem', 'LEASE#line-action', refuse);
    await portal.admin(topUpLine, order(4, 1));
    expect(bought(4)).toEqual([1]);
  });

  it('lets a purchase that never left be tried again', async () => {
    let isDown = false;
    intercept('PutItem', 'INTENT#', (proceed, number) => ((isDown = number === 1), proceed()));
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
    const rename = portal.admin(renameLine, { ...portal.lines[1], nickname: 'Landed' });
    await expect(rename).rejects.toMatchObject({ status: 502 });
  });

  it('waits for the verdict on a transaction that is still running', async () => {
    const tokens = new Set();
    intercept('TransactWriteItems', 'Patient Client', async (proceed, number, input) => {
      tokens.add(input.ClientRequestToken);
      if (number === 1) return proceed().then(loseReply);
      if (number === 2) throw new AwsError('TransactionInProgressException', 'Injected');
      return {};
    });
    await portal.admin(createClient, { name: 'Patient Client' });
    expect([tokens.size, (await portal.admin(listClients)).total]).toEqual([1, 1]);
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

import { randomUUID } from 'node:crypto';
import { afterEach, describe, expect, it } from 'vitest';
import { changePackage } from '#shared/catalog/contracts';
import { getLine } from '#shared/fleet/contracts';
import { previewLineCommand, topUpLine } from '#shared/line-actions/contracts';
import { cancelRequest } from '#shared/requests/contracts';
import { setIpPolicy } from '#shared/telemetry/contracts';
import { addTerminal } from '#shared/terminals/contracts';
import { MINUTE } from '#shared/time/durations';
import { terminalsOf } from '../../infra/simulator/conditions';
import { planOf } from '../../infra/simulator/plans';
import { lines } from '../../infra/simulator/records';
import { runAsJob } from '../support/as-job';
import { usePortal } from '../support/portal';
import { useUpgradedPortal } from '../support/released';
import { activation, runRequest } from '../support/requests';

const JOB = new URL('../support/command-job.ts', import.meta.url);

describe('line commands', () => {
  const portal = usePortal({ lines: 16 });
  const lineAt = (position) => ({ serviceLineNumber: portal.lines[position].serviceLineNumber });
  const simulated = (position) => lines(portal.store).get(lineAt(position).serviceLineNumber);
  const bought = (position) =>
    planOf(portal.store, simulated(position)).topUps.map((each) => each.count);

  afterEach(() => {
    portal.faults.clear();
    portal.clock.advance(2 * MINUTE);
  });

  it('refuse another package under the id of a change that got no answer', async () => {
    const change = {
      ...lineAt(14),
      changeId: randomUUID(),
      applies: 'now',
      recurringDataBlocks: [],
    };
    const order = (productId) => portal.admin(changePackage, { ...change, productId });
    portal.faults.add({ method: 'PUT', times: 1, effect: 'request-lost' });
    await expect(order('demo-business-fixed-2tb-usd')).rejects.toMatchObject({ status: 504 });
    const before = portal.starlinkCalls.length;
    await expect(order('demo-business-fixed-1tb-usd')).rejects.toMatchObject({ status: 409 });
    expect(portal.starlinkCalls.slice(before)).toEqual([]);
  });

  it('hold back the kit of a cancelled activation for 10 minutes', async () => {
    const message = activation(portal);
    portal.faults.add({ method: 'PUT', path: /nickname$/, times: 1, effect: { refusal: 'No' } });
    await runRequest(portal, message);
    await portal.admin(cancelRequest, { requestId: message.requestId, endLine: true });
    const add = () => portal.admin(addTerminal, { ...lineAt(4), device: message.kitId });
    await expect(add()).rejects.toMatchObject({ status: 409, code: 'recently_removed' });
    portal.clock.advance(10 * MINUTE);
    expect(await add()).toMatchObject({ kitSerial: message.kitId });
  });

  it('are previewed without Starlink, and refused at another price than was shown', async () => {
    const before = portal.starlinkCalls.length;
    const { items } = await portal.admin(previewLineCommand, {
      serviceLineNumbers: [0, 1].map((position) => lineAt(position).serviceLineNumber),
      command: { type: 'top_up', count: 2 },
    });
    expect(portal.starlinkCalls).toHaveLength(before);
    expect(items).toMatchObject([
      { plan: { price: [{ amount: '50.00', currency: 'USD' }], applies: 'now' } },
      { plan: null, problem: expect.stringContaining('has no top-up') },
    ]);

    const order = { ...lineAt(0), purchaseId: randomUUID(), shown: items[0].plan };
    await expect(portal.admin(topUpLine, { ...order, count: 3 })).rejects.toMatchObject({
      status: 409,
      message: 'This would cost 75.00 USD, not 50.00 USD. Nothing was changed.',
    });
    await portal.admin(topUpLine, { ...order, count: 2 });
    expect(bought(0)).toEqual([2]);
  });

  it('report a setting as changed when only its replies were lost', async () => {
    portal.faults.add({ path: /public-ip/, effect: 'reply-lost' });
    await portal.admin(setIpPolicy, { ...lineAt(3), publicIp: true });
    expect((await portal.admin(getLine, lineAt(3))).publicIp).toBe(true);
  });

  it('let a job top up, cancel and detach, audited as the system', async () => {
    const { serviceLineNumber } = lineAt(8);
    const { clientId } = await portal.addClient('Holder', [lineAt(8)]);
    const [{ userTerminalId }] = terminalsOf(portal.store, serviceLineNumber);
    const topUp = { type: 'top_up', count: 2, orderId: 'rule-1' };
    const cancel = { type: 'cancel', endNow: true };
    const commands = [topUp, cancel, { type: 'detach', terminalId: userTerminalId }, topUp, cancel];
    expect(await runAsJob(portal, JOB, { serviceLineNumber, commands })).toMatchObject({
      outcomes: ['done', 'done', 'done', 'done', 'unchanged'],
      topUps: [{ count: 2 }],
    });
    expect([bought(8), simulated(8).active]).toEqual([[2], false]);
    expect(await portal.admin(getLine, lineAt(8))).toMatchObject({ active: false, terminals: [] });

    const actor = { userId: null, name: 'Test rule' };
    const rows = (await portal.storedItems('AUDIT')).filter((row) => row.actor.name === actor.name);
    expect(rows.map((row) => [row.action, row.result, row.actor]).sort()).toEqual(
      ['line.cancelled', 'line.topped_up', 'terminal.detach_sent', 'terminal.removed'].map(
        (action) => [action, 'succeeded', actor],
      ),
    );
    const orders = await portal.storedItems(`ORDERS#${serviceLineNumber}`);
    expect(orders.find((order) => order.orderId === 'rule-1')).toMatchObject({
      actor,
      clientId,
      outcome: 'done',
      plan: { count: 2, price: [{ amount: '50.00' }], effectiveAt: expect.any(String) },
    });
  });
});

describe("format 1's top-ups", () => {
  const portal = useUpgradedPortal('0.1.0');

  it('are billed at the time they were sent, and their ids take no other count', async () => {
    const { taken } = portal.left.topUps;
    const intents = await portal.storedItems('INTENT#line#');
    const confirmed = intents.find(
      (each) => each.outcome && /topped_up/.test(each.baseline.description),
    );
    const other = portal.admin(topUpLine, { ...taken, count: taken.count + 1 });
    await expect(other).rejects.toMatchObject({ status: 409 });
    await portal.admin(topUpLine, taken);

    for (const { pk, startedAt } of [
      confirmed,
      intents.find((each) => each.pk.endsWith(taken.purchaseId)),
    ]) {
      const [, , serviceLineNumber, orderId] = pk.split('#');
      const { topUps } = await runAsJob(portal, JOB, { serviceLineNumber, commands: [] });
      expect(topUps.filter((topUp) => topUp.orderId === orderId)).toMatchObject([
        { at: startedAt },
      ]);
    }
  });
});

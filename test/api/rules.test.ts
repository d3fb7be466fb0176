import { afterEach, beforeAll, describe, expect, it } from 'vitest';
import { listAdvice, listAppliedAdvice, refreshAdvice } from '#shared/adviser/contracts';
import { listAttention } from '#shared/attention/contracts';
import { getBatch, startBatch } from '#shared/batches/contracts';
import { unassignLine } from '#shared/clients/contracts';
import * as rules from '#shared/rules/contracts';
import { DAY, MINUTE } from '#shared/time/durations';
import { refreshLineUsage } from '#shared/usage/contracts';
import { planOf } from '../../infra/simulator/plans';
import { lines } from '../../infra/simulator/records';
import { setUsageFault } from '../../infra/simulator/usage/controls';
import { usePortal } from '../support/portal';
import { addClientOfOld } from '../support/reconciliation';
import { LOCAL, startOnBlocks, use } from '../support/rules';
import { sell } from '../support/statements';

const portal = usePortal({ lines: 10, connected: false });
const numberOf = (position) => portal.lines[position].serviceLineNumber;
const on = (position, operation, fields = {}) =>
  portal.admin(operation, { serviceLineNumber: numberOf(position), ...fields });
const simulated = (position) => lines(portal.store).get(numberOf(position));
const bought = (position) => planOf(portal.store, simulated(position)).topUps.length;
const topUp = (maxBlocksPerCycle) => ({ action: 'top_up', atPercent: 80, maxBlocksPerCycle });
const activityOf = async (position) =>
  (await on(position, rules.getLineRule)).activity.map(({ text }) => text).join('\n');

async function sync(position, usedGb) {
  use(portal, numberOf(position), { 1: usedGb });
  portal.clock.advance(2 * MINUTE);
  await on(position, refreshLineUsage);
  await portal.settle();
}

async function attention(kind) {
  portal.clock.advance(2 * MINUTE);
  return JSON.stringify((await portal.admin(listAttention, { kind })).items);
}

beforeAll(async () => {
  portal.lines.forEach((_, position) =>
    startOnBlocks(portal, numberOf(position), position === 9 ? 8 : 2),
  );
  use(portal, numberOf(9), { 25: 390, 55: 380, 85: 370 });
  await portal.connect();
});
afterEach(() => portal.faults.clear());

describe('a top-up rule', () => {
  it('buys once for the same usage, and stops at its ceiling under two ticks at once', async () => {
    await on(0, rules.setLineRule, topUp(2));
    await sync(0, 79);
    expect(bought(0)).toBe(0);
    use(portal, numberOf(0), { 1: 85 });
    await Promise.all([on(0, refreshLineUsage), portal.fire('data-rule-watch')]);
    await sync(0, 85);
    expect(bought(0)).toBe(1);

    for (const usedGb of [900, 10, 900, 900]) {
      await Promise.all([sync(0, usedGb), portal.fire('data-rule-watch')]);
    }
    expect(bought(0)).toBe(2);
    expect(await activityOf(0)).toContain('Bought 1 block for $25.00.');
    expect(await attention('rule_held')).toContain(numberOf(0));
    const audited = (await portal.storedItems('AUDIT')).filter(
      (row) => row.action === 'line.topped_up',
    );
    expect(audited.map((row) => row.actor.name)).toContain('Data rule of the line');
  });

  it('buys nothing while paused, or on usage that cannot be read afresh', async () => {
    await portal.admin(rules.pauseDataRules, { isPaused: true });
    await on(1, rules.setLineRule, topUp(1));
    await sync(1, 95);
    setUsageFault(portal.store, numberOf(1), 'refused');
    await portal.admin(rules.pauseDataRules, { isPaused: false });
    await portal.fire('data-rule-watch');
    expect(bought(1)).toBe(0);
    setUsageFault(portal.store, numberOf(1), null);
    await portal.fire('data-rule-watch');
    expect(bought(1)).toBe(1);
  });

  it('does not buy again after a purchase that got no answer', async () => {
    await on(2, rules.setLineRule, topUp(3));
    portal.faults.add({ method: 'POST', path: /top-up$/, times: 1, effect: 'request-lost' });
    await sync(2, 95);
    await sync(2, 99);
    expect(bought(2)).toBe(0);
    expect(await activityOf(2)).toContain('Starlink has not confirmed the last top-up');
  });

  it("keeps a client's lines within its budget, and gives back what Starlink refused", async () => {
    const { clientId } = await portal.addClient('Budgeted', portal.lines.slice(3, 5));
    await portal.admin(rules.setClientRule, { clientId, ...topUp(5) });
    await portal.admin(rules.setDataBudget, { clientId, amount: '30', currency: 'USD' });
    portal.faults.add({ method: 'POST', path: /top-up$/, times: 1, effect: { refusal: 'No' } });
    await sync(3, 95);
    await sync(4, 95);
    await sync(3, 95);
    expect([bought(3), bought(4)]).toEqual([0, 1]);
    expect((await portal.admin(rules.listDataBudgets)).items).toMatchObject([{ spent: '25.00' }]);
    expect(await activityOf(3)).toContain('monthly budget');
  });

  it('lapses when its line changes hands', async () => {
    const { clientId } = await portal.addClient('First', [portal.lines[5]]);
    await on(5, rules.setLineRule, topUp(5));
    await on(5, unassignLine, { clientId });
    await portal.addClient('Second', [portal.lines[5]]);
    await sync(5, 95);
    expect(bought(5)).toBe(0);
    expect((await on(5, rules.getLineRule)).applied).toBeNull();
  });

  it('needs a ceiling', async () => {
    await expect(on(7, rules.setLineRule, topUp(undefined))).rejects.toMatchObject({ status: 400 });
  });

  it('is previewed on the last three cycles', async () => {
    use(portal, numberOf(8), { 25: 170 });
    portal.clock.advance(2 * MINUTE);
    await on(8, refreshLineUsage);
    const { cycles } = await on(8, rules.previewDataRule, topUp(2));
    expect(cycles.map(({ blocks }) => blocks)).toEqual([2, 0, 0]);
    expect(cycles[0].cost).toEqual([{ amount: '50.00', currency: 'USD' }]);
  });
});

it('allows automatic top-ups up to the ceiling, and then opts out', async () => {
  await on(6, rules.setLineRule, { ...topUp(2), action: 'automatic' });
  await sync(6, 85);
  expect(simulated(6).optInProductId).not.toBeNull();
  expect(await attention('no_ceiling')).not.toContain(numberOf(6));
  portal.clock.advance(2 * DAY);
  await sync(6, 180);
  expect(simulated(6).optInProductId).toBeNull();
  expect(await activityOf(6)).toContain('Opted out of automatic top-ups.');
});

it('advises a cheaper mix, applies it at the next cycle, and reports the saving that came', async () => {
  const refresh = () => portal.admin(refreshAdvice).then(() => portal.settle());
  await addClientOfOld(portal, 'Advised', [portal.lines[9]]);
  await sell(portal, `plan:${LOCAL.productReferenceId}`, 'Access', '60');
  await sell(portal, `recurring_data:${LOCAL.blocks[0].productId}`, 'Small', '30');
  await sell(portal, `recurring_data:${LOCAL.blocks[1].productId}`, 'Large', '200');
  await refresh();
  const { items, edition } = await portal.admin(listAdvice, { search: numberOf(9) });
  // 8 × $25 becomes $125, and the client's 8 × $30 becomes $200.
  expect(items).toMatchObject([{ saving: '75.00', marginChange: '35.00' }]);

  const apply = (requestId) =>
    portal.admin(startBatch, {
      requestId,
      command: { type: 'apply_advice', edition },
      serviceLineNumbers: [numberOf(9)],
    });
  const { batchId } = await apply('advice-1');
  await portal.settle();
  expect((await portal.admin(getBatch, { batchId })).counts.succeeded).toBe(1);
  await expect(apply('advice-2')).rejects.toMatchObject({ status: 409 });

  portal.clock.advance(60 * DAY);
  use(portal, numberOf(9), { 25: 440 });
  await on(9, refreshLineUsage);
  await refresh();
  // The old blocks would also have needed one top-up.
  expect((await portal.admin(listAppliedAdvice)).items).toMatchObject([
    { cyclesMeasured: 1, realSaving: '100.00' },
  ]);
});

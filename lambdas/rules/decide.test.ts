import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { DAY, MINUTE } from '#shared/time/durations';
import { decide, FRESH_FOR } from './decide';
import { replay } from './preview';

const situation = (fields = {}) => ({
  rule: { action: 'top_up', atPercent: 80, maxBlocksPerCycle: 2 },
  now: 0,
  syncedAt: 0,
  cycleEnd: 30 * DAY,
  usedGb: 80,
  allowanceGb: 100,
  oneTimeBlocks: 0,
  automaticBlocks: 0,
  topUps: [],
  blockGb: 50,
  isOptedIn: false,
  fitsBudget: true,
  ...fields,
});
const automatic = { action: 'automatic', atPercent: 80, maxBlocksPerCycle: 2 };
const sent = (isConfirmed) => [{ count: 1, blocksBefore: 0, isConfirmed }];

describe('a rule', () => {
  it.each([
    ['buys at the threshold', {}, { step: 'buy', block: 1 }],
    ['waits below it', { usedGb: 79.9 }, { step: 'wait' }],
    ['waits on stale usage', { now: 11 * MINUTE }, { step: 'wait' }],
    ["waits in a cycle's last minutes", { cycleEnd: 14 * MINUTE }, { step: 'wait' }],
    ['counts a block that is not reported yet', { topUps: sent(true) }, { step: 'wait' }],
    ['stops at a doubt', { topUps: sent(false) }, { step: 'hold', reason: 'unconfirmed' }],
    ['goes on once it shows', { topUps: sent(false), oneTimeBlocks: 1 }, { step: 'buy', block: 2 }],
    ['stops at the budget', { fitsBudget: false }, { step: 'hold', reason: 'budget' }],
    ['only notifies where it cannot buy', { blockGb: null }, { step: 'notify' }],
    [
      'never opts a protected line out',
      { isProtected: true, isOptedIn: true, automaticBlocks: 2 },
      { step: 'hold', reason: 'ceiling' },
    ],
    [
      'buys for a protected line in place of opting it in',
      { rule: automatic, isProtected: true },
      { step: 'buy', block: 1 },
    ],
    ['opts in', { rule: automatic }, { step: 'opt_in' }],
    [
      'opts out at the ceiling, even on stale usage',
      { rule: automatic, isOptedIn: true, automaticBlocks: 2, now: DAY },
      { step: 'opt_out', reason: 'ceiling' },
    ],
  ])('%s', (_, fields, expected) => expect(decide(situation(fields))).toEqual(expected));
});

const tick = fc.record({
  usedGb: fc.integer({ min: 0, max: 900 }),
  /** How many purchases the usage report is behind. */
  lag: fc.nat(3),
  age: fc.constantFrom(0, MINUTE, FRESH_FOR, FRESH_FOR + 1, DAY),
  atOnce: fc.integer({ min: 1, max: 2 }),
  reply: fc.constantFrom('done', 'done', 'refused', 'reply-lost', 'request-lost'),
});

it('never buys past the ceiling or on stale usage, however usage is late, revised or repeated', () => {
  let purchases = 0;
  const property = (ceiling, atPercent, ticks) => {
    const rule = { action: 'top_up', atPercent, maxBlocksPerCycle: ceiling };
    const orders = new Map();
    let bought = 0;
    for (const { usedGb, lag, age, atOnce, reply } of ticks) {
      const oneTimeBlocks = Math.max(0, bought - lag);
      const allowanceGb = 100 + 50 * oneTimeBlocks;
      const seen = { rule, usedGb, oneTimeBlocks, allowanceGb, now: age };
      const look = () => decide(situation({ ...seen, topUps: [...orders.values()] }));
      const before = bought;
      // Ticks at once both decide before either orders. An order's id is placed once.
      for (const { step, block } of Array.from({ length: atOnce }, look)) {
        if (step !== 'buy' || orders.has(block) || reply === 'refused') continue;
        orders.set(block, { count: 1, blocksBefore: bought, isConfirmed: reply === 'done' });
        if (reply !== 'request-lost') bought++;
      }
      expect(bought - before).toBeLessThanOrEqual(age > FRESH_FOR ? 0 : 1);
      expect(Math.max(bought, orders.size)).toBeLessThanOrEqual(ceiling);
    }
    purchases += bought;
  };
  const ticks = fc.array(tick, { minLength: 5, maxLength: 40 });
  fc.assert(fc.property(fc.nat(5), fc.integer({ min: 1, max: 100 }), ticks, property), {
    numRuns: 500,
  });
  expect(purchases).toBeGreaterThan(200);
});

it('previews the blocks that the rule would have bought', () => {
  const block = { price: '25', currency: 'USD', dataAmount: 50, dataUnit: 'GB' };
  const cycle = { allowanceGb: 100, totals: [100, 0, 70, 0], blocks: [] };
  const topUp = (maxBlocksPerCycle) => ({ action: 'top_up', atPercent: 80, maxBlocksPerCycle });
  // 170 GB passes 80% of 100, 150 and 200 GB.
  expect(replay(topUp(9), cycle, block)).toMatchObject({ blocks: 3, isShort: false });
  expect(replay(topUp(1), cycle, block)).toMatchObject({ blocks: 1, isShort: true });
  expect(replay(automatic, cycle, block).cost).toEqual([{ amount: '50.00', currency: 'USD' }]);
});

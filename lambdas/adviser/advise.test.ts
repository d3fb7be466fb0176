import fc from 'fast-check';
import { expect, it } from 'vitest';
import { DAY } from '#shared/time/durations';
import { advise, measure } from './advise';

const block = (productId, dataAmount, price) => ({
  productId,
  dataAmount,
  dataUnit: 'GB',
  price: String(price),
  currency: 'USD',
});
const product = (productId, price, dataBlocks = [], topUp = null) => ({
  productId,
  name: productId,
  price: String(price),
  currency: 'USD',
  maxTerminals: 1,
  offered: true,
  dataBlocks,
  topUp,
});
const cycleOf = (usedGb, position, recurring = {}) => ({
  start: position * 30 * DAY,
  end: (position + 1) * 30 * DAY,
  totals: [usedGb, 0, 0, 0],
  productId: null,
  overageLines: [],
  blocks: Object.entries(recurring).map(([productId, count]) => ({
    type: 'RecurringPerBillingCycle',
    productId,
    count,
  })),
});
const sum = (values) => values.reduce((total, value) => total + value, 0);

function adviceOn(usage, catalogue, { recurring, ...fields } = {}) {
  const cycles = [...usage, 0].map((usedGb, position) => cycleOf(usedGb, position, recurring));
  const history = { productId: 'own', terminals: 1, since: 0, getsExtras: true, cycles, ...fields };
  return advise(history, { metered: new Map(), ...catalogue }, usage.length * 30 * DAY + DAY);
}

const advisedTotal = (advice) => sum(advice.evidence.map((each) => Number(each.advisedCost)));
const histories = fc.array(fc.nat(1500), { minLength: 3, maxLength: 6 });
const price = (min, max) => fc.integer({ min, max });

it('equals a brute-force search over packages and mixes of blocks', () => {
  const prices = fc.record({
    small: price(5, 40),
    medium: price(20, 120),
    large: price(50, 300),
    topUp: price(5, 60),
    otherFee: price(20, 60),
  });
  const property = (usage, { small, medium, large, topUp, otherFee }, getsExtras, held) => {
    const blocks = [
      block('small', 50, small),
      block('medium', 120, medium),
      block('large', 500, large),
    ];
    const extra = block('top-up', 50, topUp);
    const elsewhere = product('global', 1, [block('sea', 5000, 1)], block('sea-top-up', 50, 1));
    const products = [
      product('own', 40, blocks, extra),
      product('other', otherFee, blocks, extra),
      elsewhere,
    ];
    const total = (fixed, gb) =>
      sum(usage.map((used) => fixed + Math.max(0, Math.ceil((used - gb) / 50)) * topUp));
    let best = Infinity;
    for (let a = 0; a <= 31; a++)
      for (let b = 0; b <= 14; b++)
        for (let c = 0; c <= 4; c++) {
          const gb = 50 * a + 120 * b + 500 * c;
          if (gb === 0 || (!getsExtras && gb < Math.max(...usage))) continue;
          best = Math.min(
            best,
            total(Math.min(40, otherFee) + a * small + b * medium + c * large, gb),
          );
        }
    const fixed = 40 + held * small;
    const current = getsExtras ? total(fixed, held * 50) : fixed * usage.length;
    const advice = adviceOn(usage, { products }, { getsExtras, recurring: { small: held } });
    expect(advice && advisedTotal(advice)).toBe(best < current ? best : null);
    if (advice) expect(Number(advice.saving)).toBeCloseTo((current - best) / usage.length, 1);
  };
  fc.assert(fc.property(histories, prices, fc.boolean(), price(1, 30), property), { numRuns: 150 });
});

it('equals a brute-force search over metered packages of the same kind', () => {
  const plan = fc.record({
    fee: price(50, 500),
    allowanceGb: price(40, 2000),
    perGb: price(1, 3),
    isMobile: fc.boolean(),
  });
  const property = (usage, plans) => {
    const idOf = (position) => (position === 0 ? 'own' : `plan-${position}`);
    const products = plans.map(({ fee }, position) => product(idOf(position), fee));
    const metered = new Map(
      plans.map((each, position) => [idOf(position), { ...each, pricePerGb: String(each.perGb) }]),
    );
    const totals = plans
      .filter(({ isMobile }) => isMobile === plans[0].isMobile)
      .map(({ fee, allowanceGb, perGb }) =>
        sum(usage.map((used) => fee + Math.max(0, used - allowanceGb) * perGb)),
      );
    const advice = adviceOn(usage, { products, metered });
    const best = Math.min(...totals);
    expect(advice && advisedTotal(advice)).toBe(best < totals[0] ? best : null);
  };
  fc.assert(fc.property(histories, fc.array(plan, { minLength: 1, maxLength: 6 }), property));
});

const LOCAL = {
  products: [
    product('own', 40, [block('small', 50, 25), block('large', 500, 125)], block('top-up', 50, 25)),
  ],
};
const recurring = { small: 8 };

it('says nothing on too little history', () => {
  expect(adviceOn([400, 400, 400], LOCAL, { recurring }).saving).toBe('75.00');
  expect(adviceOn([400, 400], LOCAL, { recurring })).toBeNull();
  expect(adviceOn([400, 400, 400], LOCAL, { recurring, since: DAY })).toBeNull();
});

it('measures the saving until the line leaves the advised setup', () => {
  const applied = {
    ...adviceOn([400, 400, 400], LOCAL, { recurring }),
    effectiveAt: new Date(0).toISOString(),
  };
  const cycles = [
    cycleOf(300, 0, { large: 1 }),
    cycleOf(480, 1, { large: 1 }),
    cycleOf(1, 2, { large: 2 }),
  ];
  // $75, and then $75 with the two top-ups that 400 GB would have needed.
  expect(measure(applied, cycles, 100 * DAY)).toEqual({ cyclesMeasured: 2, realSaving: '200.00' });
});

import { expect, it } from 'vitest';
import { DAY } from '#shared/time/durations';
import { mergeCycles } from '../usage/cycle';
import { nextPlanHistory } from '../usage/plan-history';
import { lineOrdersOf } from './line-orders';
import { planPeriods, planTimeline } from './plan-periods';

const cycleOn = (productId, blocks = []) => ({ start: 0, end: 30 * DAY, productId, blocks });

function daysOn(productId, earlierPlans, gaps = []) {
  const cycles = [cycleOn(productId)];
  const timeline = planTimeline({ presentProductId: productId, cycles, earlierPlans, gaps });
  return planPeriods(timeline, 0, 30 * DAY).map(
    (period) => `${period.productId} ${(period.to - period.from) / DAY}`,
  );
}

function noticedAt(day, from, to) {
  const stored = { plan: { productId: from }, newest: cycleOn(from) };
  return nextPlanHistory(stored, { plan: { productId: to }, at: day * DAY }).earlierPlans;
}

it('dates an upgrade by the sync that noticed it, unless our order knows better', () => {
  const noticed = noticedAt(16, 'small', 'large');
  expect(daysOn('large', noticed)).toEqual(['small 16', 'large 14']);
  const { earlierPlans } = lineOrdersOf([
    {
      type: 'change_package',
      outcome: 'done',
      orderedAt: '1970-01-16T00:00:00Z',
      plan: { applies: 'now', productId: 'large' },
      change: { before: { productId: 'small' } },
    },
  ]);
  expect(daysOn('large', [...noticed, ...earlierPlans])).toEqual(['small 15', 'large 15']);
});

it('never bills a pending product that Starlink names once the line has ended', () => {
  const ended = [{ from: 30 * DAY - 1000, to: Infinity }];
  expect(daysOn('small', noticedAt(31, 'large', 'small'), ended)).toEqual(['large 30']);
});

it('keeps blocks that Starlink stops reporting after a change of plan', () => {
  const before = [cycleOn('small', [{ type: 'OneTimePurchase', productId: 'top-up' }])];
  const twice = mergeCycles(mergeCycles(before, [cycleOn('large')]), [cycleOn('large')]);
  expect(twice[0].blocks).toMatchObject([{ productId: 'top-up' }]);
  expect(mergeCycles(before, [cycleOn('small')])[0].blocks).toEqual([]);
});

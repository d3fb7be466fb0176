import { expect, it } from 'vitest';
import { DAY, HOUR, toIso } from '#shared/time/durations';
import { memberShares, poolFigures } from './pool-figures';

const block = (consumedAmountGB, serviceLineUsage = []) => ({
  startDate: 0,
  endDate: 30 * DAY,
  dataBlockType: 'RecurringPerBillingCycle',
  blocksCount: 1,
  totalAmountGB: 500,
  consumedAmountGB,
  serviceLineUsage,
});

it('forecasts at the pace so far, but not on the first day', () => {
  expect(poolFigures([block(250)], 10 * DAY)).toMatchObject({
    forecastGb: 750,
    runsOutAt: toIso(20 * DAY),
  });
  expect(poolFigures([block(100)], 10 * DAY)).toMatchObject({ forecastGb: 300, runsOutAt: null });
  expect(poolFigures([block(100)], HOUR).forecastGb).toBeNull();
});

it('shares by use, with lines that have left, and equally where there is none', () => {
  const use = [
    { serviceLineNumber: 'A', consumedAmountGB: 10 },
    { serviceLineNumber: 'gone', consumedAmountGB: 30 },
  ];
  expect(memberShares(['A', 'B'], [block(40, use)])).toMatchObject([
    { serviceLineNumber: 'gone', sharePercent: 75, hasLeft: true },
    { serviceLineNumber: 'A', sharePercent: 25, hasLeft: false },
    { serviceLineNumber: 'B', sharePercent: 0 },
  ]);
  expect(memberShares(['A', 'B'], [block(0)]).map((each) => each.sharePercent)).toEqual([50, 50]);
});

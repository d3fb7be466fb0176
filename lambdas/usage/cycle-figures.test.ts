import { describe, expect, it } from 'vitest';
import { DAY, HOUR } from '#shared/time/durations';
import { mergeCycles } from './cycle';
import { visibleCycles } from './cycle-figures';

function cycle(startDay, endDay, priorityGb = 0) {
  const amounts = [priorityGb, 0, 0, 0];
  return {
    start: startDay * DAY,
    end: endDay * DAY,
    totals: amounts,
    days: [[startDay, amounts]],
    allowanceGb: 100,
    productId: null,
    currency: 'USD',
    overageLines: [],
    blocks: [],
  };
}

const seenAt = (now, cycles, from = 0) => visibleCycles(cycles, { now, syncedAt: now }, from);

describe('cycles', () => {
  it('has exactly one current at the instant of a boundary, and just before', () => {
    const current = (now) =>
      seenAt(now, [cycle(10, 40), cycle(40, 70)]).map((each) => each.isCurrent);
    expect(current(40 * DAY - 1)).toEqual([false, true]);
    expect(current(40 * DAY)).toEqual([true, false]);
  });

  it('makes no forecast for a line that has ended', () => {
    const viewpoint = { now: 12 * DAY, syncedAt: 12 * DAY, hasEnded: true };
    expect(visibleCycles([cycle(10, 40, 50)], viewpoint, 0)).toMatchObject([
      { billableGb: 50, forecastGb: null, runsOutAt: null },
    ]);
  });

  it('makes no forecast from less than a day', () => {
    expect(seenAt(10 * DAY + 23 * HOUR, [cycle(10, 40, 2)])[0].forecastGb).toBeNull();
    expect(seenAt(11 * DAY, [cycle(10, 40, 2)])[0].forecastGb).toBe(60);
  });

  it('measures the rate up to the last sync, so an outage does not lower the forecast', () => {
    const [stale] = visibleCycles([cycle(10, 40, 2)], { now: 30 * DAY, syncedAt: 11 * DAY }, 0);
    expect(stale.forecastGb).toBe(60);
  });

  it('reads 100% only once the allowance is gone', () => {
    const share = (used) => seenAt(20 * DAY, [cycle(10, 40, used)])[0].usedPercent;
    expect([99.99, 100, 57].map(share)).toEqual([99.9, 100, 57]);
  });

  it('shows the day of a handover only if that was at midnight', () => {
    const total = (from) => seenAt(20 * DAY, [cycle(10, 40, 7)], from)[0].totalGb;
    expect([10 * DAY, 10 * DAY + 1].map(total)).toEqual([7, 0]);
  });

  it('replaces a cycle whose dates moved, and keeps those before it', () => {
    const merged = mergeCycles([cycle(10, 40, 1), cycle(40, 70, 2)], [cycle(41, 71, 3)]);
    expect(merged.map((each) => each.totals[0])).toEqual([1, 3]);
  });
});

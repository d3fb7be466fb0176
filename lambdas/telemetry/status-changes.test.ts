import { expect, it } from 'vitest';
import { MINUTE } from '#shared/time/durations';
import { watchStatuses } from './status-changes';

const NOW = Date.parse('2027-03-10T12:00:00Z');
const line = {
  index: 0,
  links: [
    { kind: 'terminal', to: NOW - 60 * MINUTE },
    { kind: 'terminal', to: null },
    { kind: 'router', to: null },
  ],
};

const seen = (minutesAgo, ...alerts) => ({ at: NOW - minutesAgo * MINUTE, alerts });
const vectorOf = (...slots) => ({ readThrough: NOW, resumedAfter: null, sightings: [slots] });

it.each([
  ['newer readings', false, [seen(1), seen(0), seen(0)]],
  ['the silence of a dish that has left the line', false, [seen(9), seen(0), seen(0)]],
  ['an alert that no list shows', false, [seen(1), seen(0, 'mast_not_vertical'), seen(0)]],
  ['a silent router behind an online dish', true, [seen(1), seen(0), seen(6)]],
  ['a silent dish before an online router', true, [seen(1), seen(6), seen(0)]],
  ['throttling', true, [seen(1), seen(0, 'data_overage_rate_limited'), seen(0)]],
  ['a disabled dish', true, [seen(1), seen(0, 'disabled_data_usage_exceeded_quota'), seen(0)]],
])('takes %s as a change: %s', (_, isChange, slots) => {
  const changedIn = watchStatuses([line], vectorOf(seen(1), seen(1), seen(1)), NOW);
  expect(changedIn(vectorOf(...slots))).toEqual(isChange ? [line] : []);
});

import { describe, expect, it } from 'vitest';
import { MINUTE } from '#shared/time/durations';
import { normaliseDeviceId } from './ids';
import { deviceStatus, impairmentOf, lineStatus } from './status';

const NOW = 100 * MINUTE;
const seen = (minutesAgo, alerts = []) => ({ at: NOW - minutesAgo * MINUTE, alerts });
const read = (minutesAgo, resumedAfter = null) => ({
  readThrough: NOW - minutesAgo * MINUTE,
  resumedAfter,
});

describe('the status rule', () => {
  it.each([
    ['online', seen(4.9), read(0)],
    ['offline', seen(5), read(0)],
    ['offline', undefined, read(0)],
    ['online', seen(8), read(4)],
    ['unknown', seen(5), read(5)],
    ['unknown', seen(0), null],
    ['no_service', seen(0, ['disabled_blocked_country']), read(0)],
    ['offline', seen(9, ['disabled_blocked_country']), read(0)],
    ['no_service', seen(0, ['thermal_shutdown']), read(0)],
    ['online', seen(0, ['thermal_throttling']), read(0)],
    ['offline', seen(60), { ...read(30), silence: 'unexplained' }],
    ['unknown', seen(30), { ...read(30), silence: 'unexplained' }],
    ['unknown', seen(60), { ...read(30), silence: 'confirmed' }],
    ['unknown', seen(30), read(0, NOW - 30 * MINUTE)],
    ['offline', seen(60), read(0, NOW - 30 * MINUTE)],
  ])('calls a device %s (case %#)', (status, sighting, coverage) => {
    expect(deviceStatus(sighting, coverage, NOW).status).toBe(status);
  });

  it.each([
    ['online', ['offline'], ['online']],
    ['online', ['no_service', 'online'], []],
    ['no_service', ['no_service'], ['online']],
    ['offline', [], []],
  ])('calls a line %s with terminals %j and routers %j', (expected, terminals, routers) => {
    const verdicts = (statuses) => statuses.map((status) => ({ status, reason: null }));
    expect(lineStatus(verdicts(terminals), verdicts(routers)).status).toBe(expected);
  });
});

it('gives a reason, in place of a second start, for a disabled dish that falls silent', () => {
  const dish = deviceStatus(seen(9, ['disabled_blocked_country']), read(0), NOW);
  expect(lineStatus([dish], []).reason).toBe('Stopped reporting while it had no service');
});

it.each(['0100-AB', 'ut0100-ab', 'ip-ut0100-ab', ' UT 0100-ab ', 'Router-0100-AB'])(
  'reads the device id %j',
  (id) => {
    expect(normaliseDeviceId(id)).toBe('0100-ab');
  },
);

it.each([
  ['throttled', 'online', 'online', ['high_time_obstruction', 'data_overage_rate_limited']],
  ['throttled', 'online', 'online', ['thermal_throttling']],
  ['obstructed', 'online', 'online', ['high_time_obstruction']],
  [null, 'online', 'online', ['pop_change']],
  [null, 'online', 'offline', ['data_overage_rate_limited']],
  [null, 'suspended', 'online', ['data_overage_rate_limited']],
])(
  'finds the impairment %s on a line that is %s, with its dish %s and %j',
  (expected, line, status, alerts) => {
    expect(impairmentOf(line, [{ status, alerts }])).toBe(expected);
  },
);

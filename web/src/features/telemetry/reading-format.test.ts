import { expect, it } from 'vitest';
import { formatUptime, toneOf } from './reading-format';

it('colours latency by its limits, and a missing one not at all', () => {
  expect([49, 50, 99, 100, null].map((ms) => toneOf(ms, 50, 100))).toEqual([
    'good',
    'warn',
    'warn',
    'bad',
    undefined,
  ]);
});

it('words an uptime in its largest units', () => {
  expect([null, 59, 60, 3660, 90_060].map(formatUptime)).toEqual([
    'N/A',
    'Less than 1m',
    '1m',
    '1h 1m',
    '1d 1h 1m',
  ]);
});

import { expect, it } from 'vitest';
import { progressOf } from './progress';

const batch = {
  command: { type: 'assign_lines' },
  actor: { name: 'Admin' },
  total: 10,
  done: 4,
  resultCounts: { succeeded: 3, failed: 1, unconfirmed: 0, skipped: 0 },
  stopReason: null,
  finishedAt: null,
};
const stopped = { stopReason: 'Cancelled' };
const ended = { finishedAt: '2027-01-01T00:00:00.000Z' };

it.each([
  [{}, 'running', 6, 0, true],
  [stopped, 'cancelling', 6, 0, false],
  [{ ...stopped, ...ended }, 'cancelled', 0, 6, false],
  [{ ...stopped, ...ended, total: 4 }, 'finished', 0, 0, false],
])('reads %o as %s', (fields, status, pending, cancelled, canCancel) => {
  expect(progressOf({ ...batch, ...fields }, {})).toMatchObject({
    status,
    canCancel,
    counts: { succeeded: 3, failed: 1, pending, cancelled },
  });
});

it('offers no cancel for a kind that must finish', () => {
  expect(progressOf(batch, { mustFinish: true }).canCancel).toBe(false);
});

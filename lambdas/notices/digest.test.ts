import { expect, it } from 'vitest';
import type { Notice } from '#shared/notices/notice';
import { MINUTE } from '#shared/time/durations';
import { digestOf, subjectOf, textOf } from './digest';
import { isOver, waitFor, type Wait } from './digest-timing';

/** The minute at which the digest goes, given how many notices are due at each check. */
function sentAt(dueAt: (minute: number) => number): number {
  let wait: Wait | null = null;
  for (let minute = 0; ; minute++) {
    const now = (1000 + minute) * MINUTE;
    wait = waitFor(dueAt(minute), wait, now);
    if (wait && isOver(wait, now)) return minute;
  }
}

it('sends after two quiet checks', () => {
  expect(sentAt(() => 1)).toBe(2);
  expect(sentAt((minute) => (minute < 2 ? 250 : 500))).toBe(4);
});

it('holds a trickle for 5 minutes, unless a mass outage has just begun', () => {
  expect(sentAt((minute) => minute + 1)).toBe(5);
  expect(sentAt((minute) => minute + 1 + (minute >= 5 ? 250 : 0) + (minute >= 6 ? 250 : 0))).toBe(
    8,
  );
});

it('holds nothing for more than 15 minutes', () => {
  expect(sentAt((minute) => 100 * (minute + 1))).toBe(15);
});

it('counts the notices that it has no room to list', () => {
  const names = { nickname: null, clientId: null, clientName: null, text: '' };
  const notice = (kind: Notice['kind']) => ({ ...names, kind, serviceLineNumber: 'SL-1' });
  const digest = digestOf([
    notice('recovered'),
    ...Array.from({ length: 30_000 }, () => notice('offline')),
  ]);
  expect(digest.omitted).toEqual({ offline: 29_000, recovered: 1 });
  expect(subjectOf(digest)).toBe('30,000 lines down, 1 line back online');
  expect(textOf(digest)).toContain('And 29,950 more.');
});

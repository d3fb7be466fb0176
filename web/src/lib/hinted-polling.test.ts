import { afterEach, expect, it, vi } from 'vitest';
import { noteFailedRead, noteSocket, unlessHinted, untilStale } from './hinted-polling';

afterEach(() => void vi.useRealTimers());

it('polls slowly only while a socket has been open for a whole interval', () => {
  vi.useFakeTimers();
  const interval = unlessHinted(30_000);
  const after = (ms: number) => {
    vi.advanceTimersByTime(ms);
    return interval();
  };
  expect(after(60_000)).toBe(30_000);
  noteSocket(true);
  expect([after(29_000), after(2000)]).toEqual([30_000, 300_000]);
  noteFailedRead();
  expect([after(0), after(31_000)]).toEqual([30_000, 300_000]);
  noteSocket(false);
  noteFailedRead();
  expect(after(60_000)).toBe(30_000);
});

it("asks for the fleet's health when its last read turns five minutes old", () => {
  vi.useFakeTimers();
  noteSocket(true);
  vi.advanceTimersByTime(31_000);
  const waitAt = (seconds: number, stale = false) => {
    const readThrough = new Date(Date.now() - seconds * 1000).toISOString();
    return untilStale({ readThrough, stale }, 30_000) / 1000;
  };
  expect([waitAt(20), waitAt(200), waitAt(290), waitAt(20, true)]).toEqual([280, 100, 30, 30]);
  // A browser whose clock is an hour behind.
  expect(waitAt(-3600)).toBe(300);
  noteSocket(false);
  expect(waitAt(20)).toBe(30);
});

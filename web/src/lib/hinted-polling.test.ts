import { afterEach, expect, it, vi } from 'vitest';
import { noteSocket, unlessHinted } from './hinted-polling';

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
  noteSocket(false);
  expect(after(0)).toBe(30_000);
});

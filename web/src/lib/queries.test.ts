import { QueryObserver } from '@tanstack/react-query';
import { afterEach, expect, it, vi } from 'vitest';
import { noteSocket, unlessHinted } from './hinted-polling';
import { queryClient, retimePolls } from './queries';

// Without a window, no query polls.
vi.hoisted(() => vi.stubGlobal('window', {}));
vi.mock('./api', () => ({}));
vi.mock('./toasts', () => ({}));

afterEach(() => {
  queryClient.clear();
  vi.useRealTimers();
});

/** A read that has slowed down to a poll every five minutes. */
async function slowRead() {
  vi.useFakeTimers();
  noteSocket(true);
  vi.advanceTimersByTime(31_000);
  const queryFn = vi.fn(async () => 'online');
  const options = { queryKey: ['read'], queryFn, refetchInterval: unlessHinted(30_000) };
  const observer = new QueryObserver(queryClient, options);
  observer.subscribe(() => null);
  await vi.advanceTimersByTimeAsync(60_000);
  expect(queryFn).toHaveBeenCalledOnce();
  return { observer, queryFn };
}

it('polls at the usual interval as soon as the socket is lost', async () => {
  const { queryFn } = await slowRead();
  noteSocket(false);
  retimePolls();
  await vi.advanceTimersByTimeAsync(30_000);
  expect(queryFn).toHaveBeenCalledTimes(2);
});

it('does not wait five minutes after a refetch has failed twice', async () => {
  const { observer, queryFn } = await slowRead();
  queryFn.mockRejectedValueOnce(new Error('Down')).mockRejectedValueOnce(new Error('Down'));
  void observer.refetch();
  await vi.advanceTimersByTimeAsync(2000);
  expect(observer.getCurrentResult().isError).toBe(true);
  await vi.advanceTimersByTimeAsync(30_000);
  expect(observer.getCurrentResult().isError).toBe(false);
});

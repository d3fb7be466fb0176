import { expect, it, vi } from 'vitest';
import { fetchAllPages } from './fetch-all-pages';

const numbers = (length) => Array.from({ length }, (_, at) => at);

it.each([
  [0, 1],
  [6, 2],
  [7, 3],
])('reads %i rows from %i numbered pages', async (total, pages) => {
  const rows = numbers(total);
  const fetchPage = vi.fn(({ page, limit }) => ({
    items: rows.slice((page - 1) * limit, page * limit),
    total,
  }));
  expect(await fetchAllPages({ fetchPage, limit: 3 })).toEqual(rows);
  expect(fetchPage).toHaveBeenCalledTimes(pages);
});

it('follows a cursor to its end, past a page on which nothing matched', async () => {
  const pages = {
    first: { items: [1, 2], nextCursor: 'second' },
    second: { items: [], nextCursor: 'third' },
    third: { items: [3], nextCursor: null },
  };
  const fetchPage = ({ cursor = 'first' }) => pages[cursor];
  expect(await fetchAllPages({ fetchPage })).toEqual([1, 2, 3]);
});

it('asks once for a list that is not paged, however long', async () => {
  const fetchPage = vi.fn(() => ({ items: numbers(5) }));
  expect(await fetchAllPages({ fetchPage, limit: 2 })).toEqual(numbers(5));
  expect(fetchPage).toHaveBeenCalledOnce();
});

it('fails, and gives no partial list, when a later page does', async () => {
  const fetchPage = vi
    .fn()
    .mockResolvedValueOnce({ items: [1], total: 2 })
    .mockRejectedValueOnce(new Error('Offline'));
  await expect(fetchAllPages({ fetchPage, limit: 1 })).rejects.toThrow('Offline');
});

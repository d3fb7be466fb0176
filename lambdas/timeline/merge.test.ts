import fc from 'fast-check';
import { expect, it } from 'vitest';
import { toIso } from '#shared/time/durations';
import { floorOf, readPage, ROWS_PER_READ } from './merge';

const START = Date.parse('2027-01-01T00:00:00Z');

/** A store that is read a few rows at a time, and whose hidden rows give no entry. */
function sourceOf(rows) {
  const newestFirst = rows.toSorted((a, b) => (a.id < b.id ? 1 : -1));
  const read = (before) => {
    const found = newestFirst.filter(({ id }) => id <= before).slice(0, ROWS_PER_READ);
    return { entries: found.filter((row) => row.isShown), floor: floorOf(found, ({ id }) => id) };
  };
  return { kinds: ['note'], read };
}

it('pages through every entry once and in order, whatever is hidden or simultaneous', async () => {
  const store = fc.array(fc.tuple(fc.nat(20), fc.boolean()), { maxLength: 80, size: 'max' });
  const property = fc.asyncProperty(fc.array(store, { maxLength: 4 }), async (stores) => {
    const rowsByStore = stores.map((rows, source) =>
      rows.map(([second, isShown], row) => ({
        id: `${toIso(START + second * 1000)}#${row}.${source}`,
        kind: 'note',
        isShown,
      })),
    );
    const seen = [];
    let cursor;
    do {
      const page = await readPage(rowsByStore.map(sourceOf), { cursor });
      seen.push(...page.items.map(({ id }) => id));
      cursor = page.nextCursor;
    } while (cursor);
    const shown = rowsByStore.flat().filter((row) => row.isShown);
    expect(seen).toEqual(
      shown
        .map(({ id }) => id)
        .sort()
        .reverse(),
    );
  });
  await fc.assert(property);
});

it.each(['nonsense', '2027-13-45T00:00:00.000Z#', '0000-01-01T00:00:00.000Z#'])(
  'refuses the cursor %s',
  async (id) => {
    const cursor = Buffer.from(id).toString('base64url');
    await expect(readPage([], { cursor })).rejects.toMatchObject({ status: 400 });
  },
);

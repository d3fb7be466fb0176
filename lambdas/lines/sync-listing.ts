import * as z from 'zod';
import { DAY } from '#shared/time/durations';
import type { JobRun } from '../jobs/job-runner';
import { bytesSchema, packJson, unpackJson } from '../platform/packed-json';
import { mainTable, ttlAt } from '../platform/tables';
import {
  starlinkAddressSchema,
  starlinkLineSchema,
  starlinkTerminalSchema,
} from '../starlink/fleet-resources';
import type { StarlinkCall } from '../starlink/transport';

export const PAGE_SIZE = 100;
const STAGED_FOR = 14 * DAY;

const LISTINGS: { name: string; call: StarlinkCall; schema: z.ZodType }[] = [
  {
    name: 'service lines',
    // Oldest first, so that a line created meanwhile does not shift the pages.
    call: {
      method: 'GET',
      path: '/service-lines',
      query: { orderByCreatedDateDescending: false },
    },
    schema: starlinkLineSchema,
  },
  { name: 'addresses', call: { method: 'GET', path: '/addresses' }, schema: starlinkAddressSchema },
  {
    name: 'terminals',
    call: { method: 'GET', path: '/user-terminals' },
    schema: starlinkTerminalSchema,
  },
];

const checkpointSchema = z.object({
  startedAt: z.number(),
  /** One entry per listing begun. */
  listings: z.array(
    z.object({ pages: z.int(), finished: z.boolean(), totalCount: z.number().nullable() }),
  ),
});
type Checkpoint = z.infer<typeof checkpointSchema>;

function stagedKey(accountNumber: string, listing: number, page: number) {
  return { pk: `SYNC#${accountNumber}`, sk: `${listing}#${String(page).padStart(6, '0')}` };
}

/** What earlier syncs set aside and will still be there when this one ends, by sort key. */
async function lastingPages(accountNumber: string): Promise<Map<string, Uint8Array>> {
  const pages = await mainTable.query(
    { pk: stagedKey(accountNumber, 0, 0).pk },
    z.object({ sk: z.string(), items: bytesSchema, ttl: z.number() }),
  );
  const lasting = pages.filter((page) => page.ttl > ttlAt(Date.now() + STAGED_FOR / 2));
  return new Map(lasting.map((page) => [page.sk, page.items]));
}

/** Pages are set aside as they come, so that a paused sync resumes where it stopped. */
async function stagePages(run: JobRun): Promise<Checkpoint> {
  const checkpoint = checkpointSchema.safeParse(run.checkpoint).data ?? {
    startedAt: Date.now(),
    listings: [],
  };
  const earlier = await lastingPages(run.accountNumber);
  for (const [listing, { name, call, schema }] of LISTINGS.entries()) {
    const place = (checkpoint.listings[listing] ??= { pages: 0, finished: false, totalCount: 0 });
    while (!place.finished) {
      const page = await run.starlink.page(call, schema, place.pages);
      const key = stagedKey(run.accountNumber, listing, place.pages);
      const items = packJson(page.items);
      const known = earlier.get(key.sk);
      // Most pages are as they were, and reading one costs a twentieth of writing it.
      if (!known || Buffer.compare(known, items) !== 0) {
        await mainTable.put({ ...key, items, ttl: ttlAt(Date.now() + STAGED_FOR) });
      }
      place.pages++;
      place.finished = page.isLast;
      place.totalCount = page.totalCount;
      const done = place.pages * PAGE_SIZE;
      const total = Math.round(page.totalCount ?? done);
      await run.report(
        { label: `Reading ${name}`, done: Math.min(done, total), total },
        checkpoint,
      );
    }
  }
  return checkpoint;
}

/** Reads the account's lines, addresses and terminals. They may hold repeats and gaps. */
export async function readListings(run: JobRun) {
  const { startedAt, listings } = await stagePages(run);
  const staged = async <Item>(listing: number, schema: z.ZodType<Item>) => {
    const first = stagedKey(run.accountNumber, listing, 0);
    const last = stagedKey(run.accountNumber, listing, (listings[listing]?.pages ?? 1) - 1);
    const pages = await mainTable.query(
      { pk: first.pk, between: [first.sk, last.sk] },
      z.object({ items: bytesSchema }),
    );
    return pages.flatMap((page) => unpackJson(page.items, z.array(schema)));
  };
  return {
    startedAt,
    lines: await staged(0, starlinkLineSchema),
    addresses: await staged(1, starlinkAddressSchema),
    terminals: await staged(2, starlinkTerminalSchema),
    terminalCount: listings[2]?.totalCount ?? null,
  };
}

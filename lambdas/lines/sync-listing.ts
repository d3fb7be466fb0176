import * as z from 'zod';
import { DAY, SECOND } from '#shared/time/durations';
import type { JobRun } from '../jobs/job-runner';
import { defineEntity } from '../platform/entity';
import { bytesSchema, packJson, unpackJson } from '../platform/packed-json';
import { ttlAt } from '../platform/tables';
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

const stagedPages = defineEntity({
  name: 'Page of a fleet sync',
  pk: 'SYNC#{accountNumber}',
  sk: '{position}',
  schema: z.object({ position: z.string(), items: bytesSchema, ttl: z.number() }),
  expiry: { after: '14 days', at: ({ ttl }) => ttl * SECOND },
  bound: `${PAGE_SIZE} of Starlink's records, gzipped`,
});

function positionOf(listing: number, page: number): string {
  return `${listing}#${String(page).padStart(6, '0')}`;
}

/** What earlier syncs set aside and will still be there when this one ends, by position. */
async function lastingPages(accountNumber: string): Promise<Map<string, Uint8Array>> {
  const pages = await stagedPages.query({ accountNumber });
  const lasting = pages.filter((page) => page.ttl > ttlAt(Date.now() + STAGED_FOR / 2));
  return new Map(lasting.map((page) => [page.position, page.items]));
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
      const position = positionOf(listing, place.pages);
      const items = packJson(page.items);
      const known = earlier.get(position);
      // Most pages are as they were, and reading one costs a twentieth of writing it.
      if (!known || Buffer.compare(known, items) !== 0) {
        const ttl = ttlAt(Date.now() + STAGED_FOR);
        await stagedPages.put({ accountNumber: run.accountNumber, position, items, ttl });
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
    const lastPage = (listings[listing]?.pages ?? 1) - 1;
    const pages = await stagedPages.query(
      { accountNumber: run.accountNumber },
      { between: [positionOf(listing, 0), positionOf(listing, lastPage)] },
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

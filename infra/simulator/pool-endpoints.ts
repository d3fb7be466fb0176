import * as z from 'zod';
import { toIso } from '#shared/time/durations';
import { booksOf, pools } from './billing/books';
import { meterCycle, pooledLines } from './billing/meter';
import { entryAt, withEntry } from './billing/model';
import { cycleOn, poolAt } from './billing/periods';
import { findProduct } from './billing/products';
import { ok, ownRecord, page, refusal, type Endpoints, type SimRequest } from './endpoint';
import { activeLine, place } from './plan-endpoints';
import { billDayAt, subscriptionOf } from './plans';
import { presentBlockUse } from './usage/present';

const limitSchema = z.coerce.number().int().min(1).max(100);

/** The pools that the query names, each with the blocks that are live at `at`. */
function poolsAt({ store, accountNumber, query, now }: SimRequest, at: number) {
  const books = booksOf(store, accountNumber, []);
  const named = query.getAll('dataPoolIds');
  return books.pools
    .filter(({ dataPoolId }) => named.length === 0 || named.includes(dataPoolId))
    .map((pool) => {
      const cycle = cycleOn(billDayAt(pool.from), at);
      const metered = meterCycle(books, pooledLines(books), cycle, now()).pools;
      const blocks = metered.find((each) => each.pool === pool)?.blocks ?? [];
      return { pool, endDate: toIso(cycle.end), blocks: blocks.filter((each) => each.at <= at) };
    });
}

/** Both switches are on unless the query says otherwise. */
function switchOf({ query }: SimRequest, name: string): boolean {
  return z.stringbool().parse(query.get(name) ?? 'true');
}

export const poolEndpoints: Endpoints = {
  'GET /data-pools'(request) {
    const now = request.now();
    const productId = request.query.get('productReferenceId');
    const found = poolsAt(request, now).filter(
      ({ pool }) => !productId || pool.productId === productId,
    );
    return page(request, found, ({ pool, blocks, endDate }) => {
      const automaticTopUpEnabled = entryAt(pool.automaticTopUp, now)?.isEnabled ?? false;
      return {
        dataPoolId: pool.dataPoolId,
        nickname: pool.nickname,
        productId: pool.productId,
        dataProductType: findProduct(pool.productId)?.isMobile ? 'Ocean' : 'Land',
        automaticTopUpEnabled,
        restricted: !automaticTopUpEnabled && blocks.every(({ leftGb }) => leftGb <= 0),
        dataBlocks: blocks.map((block) => ({
          productId: block.productId,
          type: block.type,
          startDate: toIso(block.at),
          endDate,
          isPrepaid: block.type === 'RecurringPerBillingCycle',
          blocksCount: block.count,
          dataAmountGB: block.gigabytes,
        })),
      };
    });
  },

  'GET /data-pools/usage'(request) {
    const { query } = request;
    const at = z.coerce.date().parse(query.get('asOfTimestamp') ?? request.now());
    return page(
      request,
      poolsAt(request, at.getTime()),
      ({ pool, blocks, endDate }) => ({
        dataPoolId: pool.dataPoolId,
        dataBlocks: blocks.map((block) => ({
          startDate: toIso(block.at),
          endDate,
          ...presentBlockUse(block),
        })),
      }),
      limitSchema.parse(query.get('limit') ?? 50),
    );
  },

  'POST /data-pools/{}/set-automatic-top-up'(request) {
    const pool = ownRecord(request, pools);
    const entry = { from: request.now(), isEnabled: switchOf(request, 'enabled') };
    const automaticTopUp = withEntry(pool.automaticTopUp, entry);
    pools(request.store).put(pool.dataPoolId, { ...pool, automaticTopUp });
    return ok();
  },

  'PATCH /service-lines/{}/consume-from-pool'(request) {
    const line = activeLine(request);
    if (!poolAt(subscriptionOf(request.store, line), request.now())) {
      return refusal('The service line is in no data pool');
    }
    const isConsuming = switchOf(request, 'consumeFromPool');
    return place(request, line, { kind: 'consume', isConsuming });
  },
};

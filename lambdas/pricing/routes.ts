import { notFound } from '#shared/api/errors';
import { sortBy } from '#shared/api/lists';
import * as contracts from '#shared/pricing/contracts';
import type { PriceItem } from '#shared/pricing/contracts';
import { toIso } from '#shared/time/durations';
import { auditWrite } from '../audit/audit-log';
import { commit } from '../platform/dynamo';
import { announce } from '../platform/events';
import { route } from '../platform/route';
import { findPriceItem, listPriceItems, priceItemDeletion } from './price-store';
import { addPriceItem, entryFor, savePriceItem } from './save-item';

async function requireItem(itemId: string): Promise<PriceItem> {
  const item = await findPriceItem(itemId);
  if (!item) throw notFound('Item');
  return item;
}

export const pricingRoutes = [
  route(contracts.listPriceItems, async () => ({
    items: sortBy(await listPriceItems(), (item) => `${item.productType} ${item.name}`),
  })),

  route(contracts.createPriceItem, (fields, caller) => addPriceItem(caller, fields)),

  route(contracts.updatePriceItem, async (fields, caller) => {
    const before = await requireItem(fields.itemId);
    const version = Math.max(1, fields.version ?? before.version) + 1;
    return savePriceItem(
      caller,
      { ...before, ...fields, version, updatedAt: toIso(Date.now()) },
      before,
    );
  }),

  route(contracts.deletePriceItem, async ({ itemId }, caller) => {
    const before = await requireItem(itemId);
    const entry = entryFor(caller, 'deleted', before);
    await commit([priceItemDeletion(before), auditWrite({ ...entry, before })]);
    await announce(['pricing']);
    return {};
  }),
];

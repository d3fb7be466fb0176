import { randomUUID } from 'node:crypto';
import type { Principal } from '#shared/access/principal';
import { notFound } from '#shared/api/errors';
import { sortBy } from '#shared/api/lists';
import type { AuditVerb } from '#shared/audit/actions';
import { toAmount } from '#shared/money/money';
import * as contracts from '#shared/pricing/contracts';
import type { PriceItem } from '#shared/pricing/contracts';
import { toIso } from '#shared/time/durations';
import { actorOf, auditWrite } from '../audit/audit-log';
import { commit } from '../platform/dynamo';
import { announce } from '../platform/events';
import { route } from '../platform/route';
import { findPriceItem, listPriceItems, priceItemDeletion, priceItemWrite } from './price-store';

async function requireItem(itemId: string): Promise<PriceItem> {
  const item = await findPriceItem(itemId);
  if (!item) throw notFound('Item');
  return item;
}

function entryFor(caller: Principal, verb: AuditVerb<'price_item'>, { itemId }: PriceItem) {
  const subject = { type: 'price_item', id: itemId };
  return { actor: actorOf(caller), action: `price_item.${verb}` as const, subject };
}

async function save(caller: Principal, item: PriceItem, before?: PriceItem): Promise<PriceItem> {
  const after = {
    ...item,
    description: item.description || null,
    price: toAmount(item.price, item.currency),
  };
  const entry = entryFor(caller, before ? 'updated' : 'created', after);
  await commit([priceItemWrite(after), auditWrite({ ...entry, before, after })]);
  await announce(['pricing']);
  return after;
}

export const pricingRoutes = [
  route(contracts.listPriceItems, async () => ({
    items: sortBy(await listPriceItems(), (item) => `${item.productType} ${item.name}`),
  })),

  route(contracts.createPriceItem, (fields, caller) => {
    const now = toIso(Date.now());
    const item = { ...fields, itemId: randomUUID(), version: 1, createdAt: now, updatedAt: now };
    return save(caller, item);
  }),

  route(contracts.updatePriceItem, async (fields, caller) => {
    const before = await requireItem(fields.itemId);
    const version = Math.max(1, fields.version ?? before.version) + 1;
    return save(caller, { ...before, ...fields, version, updatedAt: toIso(Date.now()) }, before);
  }),

  route(contracts.deletePriceItem, async ({ itemId }, caller) => {
    const before = await requireItem(itemId);
    const entry = entryFor(caller, 'deleted', before);
    await commit([priceItemDeletion(before), auditWrite({ ...entry, before })]);
    await announce(['pricing']);
    return {};
  }),
];

import type { Principal } from '#shared/access/principal';
import { invalidField, invalidInput, notFound } from '#shared/api/errors';
import { pageOf, sortBy } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import { toAmount } from '#shared/money/money';
import { priceItemInputSchema, type PriceItem } from '#shared/pricing/contracts';
import * as contracts from '#shared/statements/price-contracts';
import { actorOf, auditWrite } from '../audit/audit-log';
import { requireClient } from '../clients/client-store';
import { loadFleet } from '../lines/read-model';
import { commit, type Write } from '../platform/dynamo';
import { announce } from '../platform/events';
import { route } from '../platform/route';
import { findPriceItem, listPriceItems } from '../pricing/price-store';
import { itemUsesRoute } from './item-uses';
import { loadMonths } from './month-store';
import { markupFinder, sellablesOf } from './price-book';
import { clientPrices, defaultItems, exchangeRates, listAllProducts, markups } from './rule-store';

export async function requireActiveItem(itemId: string): Promise<PriceItem> {
  const item = await findPriceItem(itemId);
  if (!item) throw notFound('Item');
  if (!item.active) throw invalidField('itemId', `${item.name} is inactive`);
  return item;
}

/** The catalog's products, and those that a calculation met and the catalog lacks. */
export async function listSellables() {
  const listed = sellablesOf(await listAllProducts());
  const { finalised, draft } = await loadMonths();
  const met = [...finalised, draft].flatMap((month) => month?.unpriced ?? []);
  const all = [...met.map((each) => ({ ...each, cost: null })), ...listed];
  return [...new Map(all.map((each) => [each.productKey, each])).values()];
}

export async function saveRule<Rule extends Record<string, unknown>>(
  caller: Principal,
  rules: { find(id: string): Promise<Rule | null>; write(id: string, rule: Rule | null): Write },
  subject: {
    type:
      | 'default_item'
      | 'client_price'
      | 'exchange_rate'
      | 'markup'
      | 'client_terms'
      | 'statement_settings';
    id: string;
  },
  after: Rule | null,
) {
  const before = await rules.find(subject.id);
  const action = `${subject.type}.${after ? 'set' : 'removed'}` as const;
  const change = { before: before ?? undefined, after: after ?? undefined };
  await commit([
    rules.write(subject.id, after),
    auditWrite({ actor: actorOf(caller), action, subject, ...change }),
  ]);
  await announce(['statements']);
  return {};
}

export const priceRoutes = [
  itemUsesRoute,

  route(contracts.getStatementPrices, async () => {
    const chosen = new Map((await defaultItems.list()).map((each) => [each.productKey, each]));
    const markupOf = markupFinder(await markups.list());
    return {
      products: sortBy(await listSellables(), (each) => each.name).map((each) => ({
        ...each,
        itemId: chosen.get(each.productKey)?.itemId ?? null,
        markupPercent: markupOf(each.productKey, null) ?? null,
      })),
      rates: await exchangeRates.list(),
    };
  }),

  route(contracts.setDefaultItem, async ({ productKey, itemId }, caller) => {
    const product = (await listSellables()).find((each) => each.productKey === productKey);
    if (!product) throw notFound('Product');
    if (itemId !== null && itemId !== contracts.NO_CHARGE) {
      const billing = contracts.billingFor(product.kind);
      if ((await requireActiveItem(itemId)).billing !== billing) {
        const needed = billing === 'monthly' ? 'monthly' : 'one-off';
        throw invalidField('itemId', `${product.name} needs a ${needed} item`);
      }
    }
    const subject = { type: 'default_item', id: productKey } as const;
    return saveRule(caller, defaultItems, subject, itemId === null ? null : { productKey, itemId });
  }),

  route(contracts.listClientPrices, async (input) => {
    const { clients } = await loadFleet();
    const items = new Map((await listPriceItems()).map((item) => [item.itemId, item]));
    const named = (await clientPrices.list()).map((each) => ({
      ...each,
      clientName: clients.get(each.clientId)?.name ?? 'Deleted client',
      itemName: items.get(each.itemId)?.name ?? 'Deleted item',
    }));
    const found = filterBySearch(named, input.search, (each) => [each.clientName, each.itemName]);
    return pageOf(
      sortBy(found, (each) => `${each.clientName} ${each.itemName}`),
      input,
    );
  }),

  route(contracts.setClientPrice, async ({ clientId, itemId, ...wanted }, caller) => {
    const subject = { type: 'client_price', id: `${clientId}#${itemId}` } as const;
    if (wanted.price === null) return saveRule(caller, clientPrices, subject, null);
    await requireClient(clientId);
    const item = await findPriceItem(itemId);
    if (!item) throw notFound('Item');
    const asItem = { ...item, price: wanted.price, currency: wanted.currency ?? item.currency };
    const checked = priceItemInputSchema.safeParse(asItem);
    if (!checked.success) throw invalidInput(checked.error);
    const { currency } = checked.data;
    const price = toAmount(checked.data.price, currency);
    return saveRule(caller, clientPrices, subject, { clientId, itemId, price, currency });
  }),

  route(contracts.setExchangeRate, async ({ from, to, rate }, caller) => {
    if (from === to) throw invalidField('to', 'Choose two different currencies');
    const subject = { type: 'exchange_rate', id: `${from}#${to}` } as const;
    return saveRule(caller, exchangeRates, subject, rate === null ? null : { from, to, rate });
  }),
];

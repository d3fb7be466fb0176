import { notFound } from '#shared/api/errors';
import { pageOf, sortBy } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import * as contracts from '#shared/statements/terms-contracts';
import { requireClient } from '../clients/client-store';
import { loadFleet } from '../lines/read-model';
import { route } from '../platform/route';
import { markupId } from './price-book';
import { listSellables, saveRule } from './price-routes';
import { clientTerms, loadEarlyEnd, markups, settings, SETTINGS_ID } from './rule-store';

export async function loadClientNames(): Promise<(clientId: string) => string> {
  const { clients } = await loadFleet();
  return (clientId) => clients.get(clientId)?.name ?? 'Deleted client';
}

async function productNames(): Promise<Map<string, string>> {
  return new Map((await listSellables()).map(({ productKey, name }) => [productKey, name]));
}

export const termsRoutes = [
  route(contracts.getBillingRules, async () => {
    const [nameOf, products] = await Promise.all([loadClientNames(), productNames()]);
    const named = (await markups.list()).map((each) => ({
      ...each,
      clientName: each.clientId && nameOf(each.clientId),
      productName: each.productKey && (products.get(each.productKey) ?? each.productKey),
    }));
    const byProduct = sortBy(named, (each) => each.productName ?? '');
    return {
      markups: sortBy(byProduct, (each) => each.clientName ?? ''),
      earlyEnd: await loadEarlyEnd(),
    };
  }),

  route(contracts.setMarkup, async ({ percent, ...scope }, caller) => {
    const subject = { type: 'markup', id: markupId(scope) } as const;
    if (percent === null) return saveRule(caller, markups, subject, null);
    if (scope.clientId) await requireClient(scope.clientId);
    if (scope.productKey && !(await productNames()).has(scope.productKey)) {
      throw notFound('Product');
    }
    return saveRule(caller, markups, subject, { ...scope, percent });
  }),

  route(contracts.setEarlyEnd, ({ earlyEnd }, caller) =>
    saveRule(caller, settings, { type: 'statement_settings', id: SETTINGS_ID }, { earlyEnd }),
  ),

  route(contracts.listClientTerms, async (input) => {
    const { clients } = await loadFleet();
    const named = (await clientTerms.list()).flatMap((each) => {
      const clientName = clients.get(each.clientId)?.name;
      return clientName === undefined ? [] : { ...each, clientName };
    });
    const found = filterBySearch(named, input.search, (each) => [each.clientName]);
    return pageOf(
      sortBy(found, (each) => each.clientName),
      input,
    );
  }),

  route(contracts.setClientTerms, async ({ clientId, ...wanted }, caller) => {
    await requireClient(clientId);
    const before = await clientTerms.find(clientId);
    const billsInAdvance = wanted.billsInAdvance ?? before?.billsInAdvance ?? false;
    const { discountPercent: percent = before?.discountPercent ?? null } = wanted;
    const discountPercent = Number(percent) > 0 ? percent : null;
    const isUsual = !billsInAdvance && discountPercent === null;
    const after = isUsual ? null : { clientId, billsInAdvance, discountPercent };
    return saveRule(caller, clientTerms, { type: 'client_terms', id: clientId }, after);
  }),
];

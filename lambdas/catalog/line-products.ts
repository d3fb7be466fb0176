import pMap from 'p-map';
import type * as z from 'zod';
import { pageOf, sortBy } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import type * as contracts from '#shared/catalog/contracts';
import type { Line } from '../lines/line';
import { loadFleet, perFleet } from '../lines/read-model';
import { groupBy } from '../platform/chunks';
import { KeptOrders } from '../platform/kept-orders';
import { loadPlanFacts } from './plan-facts';
import { productsOf } from './product-store';

type Query = z.output<typeof contracts.listLineProducts.input>;

/** A line that has a product. */
interface Subscribed {
  line: Line;
  productId: string;
}

/** By account and then by name, which thus breaks the ties of any other order. */
const subscribedLines = perFleet(({ lines }) => {
  const byAccount = groupBy(
    sortBy(lines, (line) => line.nickname),
    (line) => line.accountNumber,
  );
  const subscribed = [...byAccount.values()]
    .flat()
    .flatMap((line): Subscribed[] => (line.productId ? [{ line, productId: line.productId }] : []));
  return { accountNumbers: [...byAccount.keys()], orders: new KeptOrders(subscribed) };
});

async function loadAccount(accountNumber: string) {
  const [listed, facts] = await Promise.all([
    productsOf(accountNumber),
    loadPlanFacts(accountNumber),
  ]);
  const products = new Map(listed.map((product) => [product.productId, product]));
  return [accountNumber, { products, facts }] as const;
}

export async function listLineProducts({ search, sort, order, ...paging }: Query) {
  const { accountNumbers, orders } = subscribedLines(await loadFleet());
  const accounts = new Map(await pMap(accountNumbers, loadAccount));
  const rowOf = ({ line, productId }: Subscribed): contracts.LineProduct => {
    const { serviceLineNumber, accountNumber, nickname, active, endDate, delayedProductId } = line;
    const { products, facts } = accounts.get(accountNumber) ?? {};
    const product = products?.get(productId);
    const plan = facts?.planOf(serviceLineNumber, productId);
    const pending = delayedProductId && {
      productId: delayedProductId,
      productName: products?.get(delayedProductId)?.name ?? null,
      date: facts?.nextBillDate(serviceLineNumber) ?? null,
    };
    return {
      serviceLineNumber,
      accountNumber,
      nickname,
      active,
      endDate,
      productId,
      productName: product?.name ?? null,
      overageName: plan?.overageName ?? null,
      isMobile: plan?.isMobilePlan ?? null,
      currency: product?.currency ?? plan?.currency ?? null,
      pending: pending || null,
    };
  };

  // These three come from usage and the catalog, which change while the fleet does not.
  const sorted =
    sort === 'overageName' || sort === 'isMobile' || sort === 'currency'
      ? sortBy(orders.rows, (each) => rowOf(each)[sort], order)
      : orders.by(sort, ({ line }) => line[sort], order);
  const matches = filterBySearch(sorted, search, (each) => {
    const row = rowOf(each);
    return [row.nickname, row.serviceLineNumber, row.productId, row.productName, row.overageName];
  });
  const page = pageOf(matches, paging);
  return { ...page, items: page.items.map(rowOf) };
}

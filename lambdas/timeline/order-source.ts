import pMap from 'p-map';
import { may } from '#shared/access/principal';
import type { Product } from '#shared/catalog/product';
import { MINUTE } from '#shared/time/durations';
import type { TimelineEntry } from '#shared/timeline/contracts';
import { productsOf } from '../catalog/product-store';
import {
  latestOrdersOfClient,
  latestOrdersOfLine,
  placeOf,
  type Order,
} from '../line-commands/order-store';
import { Cache } from '../platform/cache';
import { detailOf, PURCHASES, titleOf } from './describe-order';
import { floorOf, ROWS_PER_READ, type Source } from './merge';
import { isFor, rangeOf, type View } from './view';

const KINDS: Source['kinds'] = ['change', 'purchase'];

const catalogs = new Cache<Product[]>(10 * MINUTE);

function isShown(view: View, { outcome, clientId }: Order): boolean {
  if (outcome === 'unchanged' || !isFor(view, clientId)) return false;
  return view.onlyOf === null || outcome !== 'refused';
}

function entriesOf(view: View, orders: Order[]): Promise<TimelineEntry[]> {
  const describe = async (order: Order): Promise<TimelineEntry> => {
    const { accountNumber, outcome } = order;
    const products = await catalogs.get(accountNumber, () => productsOf(accountNumber));
    return {
      id: placeOf(order),
      kind: PURCHASES.includes(order.type) ? 'purchase' : 'change',
      at: order.orderedAt,
      title: titleOf(order, products),
      detail: detailOf(order, { showsCost: may(view.caller, 'billing:read') }),
      problem: outcome === 'unconfirmed' || outcome === 'refused' ? outcome : undefined,
      by: view.onlyOf === null ? order.actor.name : undefined,
      line: view.lineOf(order.serviceLineNumber),
    };
  };
  const shown = orders.filter((order) => isShown(view, order));
  // One at a time, so that the products are read once.
  return pMap(shown, describe, { concurrency: 1 });
}

export function lineOrderSource(view: View, serviceLineNumber: string): Source {
  return {
    kinds: KINDS,
    async read(before) {
      const range = rangeOf(view, before);
      const orders = await latestOrdersOfLine(serviceLineNumber, range, ROWS_PER_READ);
      return { entries: await entriesOf(view, orders), floor: floorOf(orders, placeOf) };
    },
  };
}

export function clientOrderSource(view: View, clientId: string): Source {
  return {
    kinds: KINDS,
    async read(before) {
      const found = await latestOrdersOfClient(clientId, rangeOf(view, before), ROWS_PER_READ);
      const orders = found.flatMap(({ order }) => order ?? []);
      return { entries: await entriesOf(view, orders), floor: floorOf(found, (at) => at.place) };
    },
  };
}

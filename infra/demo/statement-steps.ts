import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { listClients } from '#shared/clients/contracts';
import { listLines } from '#shared/fleet/contracts';
import { isOpen } from '#shared/jobs/job';
import { createPriceItem, listPriceItems } from '#shared/pricing/contracts';
import { addMonths, monthAt } from '#shared/statements/calendar';
import {
  draftStatements,
  finaliseStatements,
  listStatementMonths,
} from '#shared/statements/contracts';
import * as prices from '#shared/statements/price-contracts';
import * as terms from '#shared/statements/terms-contracts';
import { getUsageProgress, refreshLineUsage } from '#shared/usage/contracts';
import { lines } from '../simulator/records';
import { reviseLastMonth } from './billing-history';
import type { Demo, DemoStep } from './demo';

/** A larger fleet gets prices only: waiting for its first usage round would hold up the rest. */
const MAX_LINES_CALCULATED = 500;
const MAX_WAIT_MS = 120_000;
const POLL_MS = 250;
const MARKUP = 1.25;

export async function waitUntil(isReached: () => Promise<boolean>): Promise<boolean> {
  for (let waited = 0; waited < MAX_WAIT_MS; waited += POLL_MS) {
    if (await isReached()) return true;
    await sleep(POLL_MS);
  }
  return false;
}

async function priceProducts({ call }: Demo) {
  await waitUntil(async () => (await call(prices.getStatementPrices, {})).products.length > 0);
  const { items } = await call(listPriceItems, {});
  for (const { productKey, kind, cost, ...product } of (await call(prices.getStatementPrices, {}))
    .products) {
    // Data is left to the markup rule.
    if (kind === 'recurring_data' || kind === 'top_up') continue;
    const name = kind === 'overage' ? 'Example Extra Gigabyte' : `Example ${product.name}`;
    let item = items.find((each) => each.name === name);
    if (!item) {
      item = await call(createPriceItem, {
        productType: 'Services',
        name,
        price: cost ? String(Math.ceil(Number(cost.amount) * MARKUP)) : '2.50',
        currency: 'USD',
        billing: prices.billingFor(kind),
      });
      items.push(item);
    }
    await call(prices.setDefaultItem, { productKey, itemId: item.itemId });
  }
}

/** One client has support on its lines, at its own price in euros, and had one line installed. */
async function addExtras({ call }: Demo, month: string) {
  const { items } = await call(listPriceItems, {});
  const support = items.find((item) => item.name === 'Example Priority Support');
  const installation = items.find((item) => item.name === 'Example Installation');
  const [client] = (await call(listClients, { limit: 1 })).items;
  if (!support || !installation || !client) return;
  const { clientId } = client;
  const own = (await call(listLines, { clientId, limit: 5 })).items;
  const serviceLineNumbers = own.map((line) => line.serviceLineNumber);
  if (serviceLineNumbers.length === 0) return;

  await call(prices.setClientPrice, {
    clientId,
    itemId: support.itemId,
    price: '19',
    currency: 'EUR',
  });
  await call(prices.setExchangeRate, { from: 'USD', to: 'EUR', rate: '0.92' });
  const firstDay = `${month}-01`;
  await call(prices.attachItem, { itemId: support.itemId, serviceLineNumbers, firstDay });
  await call(prices.attachItem, {
    itemId: installation.itemId,
    serviceLineNumbers: serviceLineNumbers.slice(0, 1),
    firstDay,
  });
}

/** Data is marked up. One client has its own markup and pays in advance; one a discount and a credit. */
async function addTerms({ call }: Demo, month: string) {
  await call(terms.setMarkup, { percent: '25' });
  const [, inAdvance, discounted] = (await call(listClients, { limit: 3 })).items;
  if (!inAdvance || !discounted) return;
  await call(terms.setMarkup, { clientId: inAdvance.clientId, percent: '15' });
  await call(terms.setClientTerms, { clientId: inAdvance.clientId, billsInAdvance: true });
  const { clientId } = discounted;
  await call(terms.setClientTerms, { clientId, discountPercent: '10' });
  if ((await call(terms.listCredits, {})).total > 0) return;
  await call(terms.addCredit, {
    creditId: randomUUID(),
    clientId,
    date: `${month}-15`,
    amount: '40',
    currency: 'USD',
    reason: 'Example goodwill after an outage',
  });
}

const lastMonth = ({ host }: Demo) => addMonths(monthAt(host.clock.now()), -1);

export const priceLines: DemoStep = {
  name: 'statement-prices',
  async run(demo) {
    await priceProducts(demo);
    await addExtras(demo, lastMonth(demo));
    await addTerms(demo, lastMonth(demo));
  },
};

export const closeLastMonth: DemoStep = {
  name: 'statements',
  async run(demo) {
    const { call, simulator } = demo;
    if (lines(simulator.store).all().length > MAX_LINES_CALCULATED) return;
    const accountNumber = lines(simulator.store).all()[0]?.accountNumber;
    const hasUsage = await waitUntil(async () => {
      const { total, counts } = await call(getUsageProgress, { accountNumber });
      return total > 0 && counts.pending + counts.processing === 0;
    });
    const jobEnded = () =>
      waitUntil(async () => {
        const { job } = await call(listStatementMonths, {});
        return !job || !isOpen(job);
      });
    if (!hasUsage || !(await jobEnded())) return;

    if ((await call(listStatementMonths, {})).openMonth === null) {
      await call(finaliseStatements, { month: lastMonth(demo) });
      if (!(await jobEnded())) return;
      const serviceLineNumber = reviseLastMonth(simulator);
      if (serviceLineNumber) await call(refreshLineUsage, { serviceLineNumber });
    }
    const { openMonth } = await call(listStatementMonths, {});
    if (openMonth) await call(draftStatements, { month: openMonth });
  },
};

import { createPriceItem } from '#shared/pricing/contracts';
import { listStatementMonths, listStatementRows } from '#shared/statements/contracts';
import { setDefaultItem } from '#shared/statements/price-contracts';

export async function addItem(portal, name, price, billing = 'monthly') {
  const item = { productType: 'Services', name, price, currency: 'USD', billing };
  return (await portal.admin(createPriceItem, item)).itemId;
}

/** Adds an item to the price list, as the default of a product. */
export async function sell(portal, productKey, name, price, billing = 'monthly') {
  const itemId = await addItem(portal, name, price, billing);
  await portal.admin(setDefaultItem, { productKey, itemId });
  return itemId;
}

export async function monthOf(portal, month) {
  const { items, job } = await portal.admin(listStatementMonths);
  if (job?.status !== 'succeeded') throw new Error(`${job?.error} ${portal.printed.at(-1)}`);
  return items.find((each) => each.month === month);
}

/** Drafts or finalises, and resolves to the month once the job has ended. */
export async function calculate(portal, operation, month, fields = {}) {
  await portal.admin(operation, { month, ...fields });
  await portal.settle();
  return monthOf(portal, month);
}

export async function rowsOf(portal, month, limit = 1000) {
  const rows = [];
  for (let page = 1; ; page++) {
    const { items, total } = await portal.admin(listStatementRows, { month, page, limit });
    if (rows.push(...items) >= total) return rows;
  }
}

import Big from 'big.js';
import { toAmount } from '#shared/money/money';
import type { Charge } from './cycle-charges';
import type { Entry } from './tally';
import type { Price, PriceBook } from './price-book';

type ClientPrice = Price & { discountPercent?: string };

function priceOf(charge: Charge, billed: Entry | undefined, book: PriceBook): ClientPrice | null {
  const { source, clientId, unitCost } = charge;
  // Once billed at a price and discount, always at those: only quantities are revised.
  if (billed && billed.unitPrice !== null) return { ...billed, unitPrice: billed.unitPrice };
  if (charge.agreed) return charge.agreed;
  const price =
    'productKey' in source
      ? book.ofProduct(source, clientId, unitCost)
      : book.ofItem(source.itemId, source.billing, clientId);
  return price && { ...price, discountPercent: book.discountOf(clientId) };
}

function amountOf({ quantity, daysCharged, ofDays }: Charge, price: ClientPrice | null): Big {
  const paidPercent = new Big(100).minus(price?.discountPercent ?? 0);
  const whole = new Big(price?.unitPrice ?? 0).times(quantity).times(paidPercent).div(100);
  return ofDays === null ? whole : whole.times(daysCharged).div(ofDays);
}

function entryOf(charge: Charge, price: ClientPrice | null, currency: string): Entry {
  const {
    source,
    ofDays: _ofDays,
    unitCost: _unitCost,
    origin: _origin,
    agreed: _agreed,
    ...fields
  } = charge;
  // Starlink charges nothing for the reseller's own items.
  const cost = 'productKey' in source ? charge.cost : { amount: '0', currency };
  return {
    ...fields,
    description: price?.description ?? charge.description,
    unitPrice: price?.unitPrice ?? null,
    ...(price?.discountPercent && { discountPercent: price.discountPercent }),
    amount: toAmount(amountOf(charge, price), currency),
    currency,
    cost: cost && { ...cost, amount: toAmount(cost.amount, cost.currency) },
  };
}

/** A charge without a currency of its own takes that of the client's other charges. */
export function priceCharges(charges: Charge[], billed: Entry[], book: PriceBook): Entry[] {
  const before = new Map(billed.map((entry) => [entry.key, entry]));
  const priced = charges.map((charge) => ({
    charge,
    price: priceOf(charge, before.get(charge.key), book),
  }));
  const usualCurrency = (clientId: string) =>
    priced.find(({ charge, price }) => price?.currency && charge.clientId === clientId)?.price
      ?.currency;
  return priced.map(({ charge, price }) => {
    const currency =
      price?.currency ??
      before.get(charge.key)?.currency ??
      usualCurrency(charge.clientId) ??
      charge.cost?.currency ??
      'USD';
    return entryOf(charge, price, currency);
  });
}

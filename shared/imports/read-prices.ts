import { amountReader, currencyMarkIn } from '#shared/money/read-amount';
import { priceItemInputSchema } from '#shared/pricing/contracts';
import type { ImportRow } from './contracts';

/** The price-list item that a row's price stands for. */
export function priceItemOf({ monthlyPrice, priceCurrency, priceName }: ImportRow) {
  return priceItemInputSchema.safeParse({
    productType: 'Services',
    name: priceName || 'Starlink service',
    price: monthlyPrice,
    currency: priceCurrency,
  });
}

function isMarkOf(mark: string, currency: string): boolean {
  const format = { style: 'currency', currency, currencyDisplay: 'narrowSymbol' } as const;
  const symbol = currencyMarkIn(new Intl.NumberFormat('en', format).format(0));
  return mark === currency || (symbol !== null && mark.endsWith(symbol));
}

/** Gives the reader of a row's price. It takes the whole column, which shares one decimal mark. */
export function priceReader(column: string[]) {
  const amounts = amountReader(column);
  return (row: ImportRow, written: string, billingCurrency: string) => {
    const reading = amounts.read(written);
    if ('error' in reading) return { error: `Monthly price: ${reading.error}` };
    const mark = currencyMarkIn(written);
    const code = mark && /^[A-Z]{3}$/.test(mark) ? mark : '';
    const priceCurrency = (row.priceCurrency || code || billingCurrency).toUpperCase();
    if (!priceCurrency) return { error: 'The monthly price needs a Price Currency, such as USD.' };
    const price = { monthlyPrice: reading.amount, priceCurrency };
    const item = priceItemOf({ ...row, ...price });
    if (!item.success) return { error: `Monthly price: ${item.error.issues[0]?.message}` };
    if (mark && !isMarkOf(mark, priceCurrency)) {
      return { error: `The monthly price "${written}" is not in ${priceCurrency}.` };
    }
    return { price };
  };
}

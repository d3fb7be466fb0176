import Big from 'big.js';
import type { InvoiceLine } from '#shared/invoices/invoice';
import { toAmount, type Money } from '#shared/money/money';
import type { BillingProfile } from '#shared/organisation/organisation';
import type { Rate } from '#shared/statements/price-contracts';
import type { PrintableRow } from '#shared/statements/statement';

export interface Conversion {
  exchangeRates: { from: string; rate: string }[];
  /** Set if a rate is missing. `convert` must then not be called. */
  problem: string | null;
  convert(charge: Money): string;
}

export const isCharged = ({ amount }: Money) => Number(amount) !== 0;

/** Each charge is converted and rounded by itself, so that a reader can check any one line. */
export function conversionOf(charges: Money[], to: string, rates: Rate[]): Conversion {
  const currencies = new Set(charges.filter(isCharged).map((charge) => charge.currency));
  const foreign = [...currencies].filter((currency) => currency !== to).sort();
  const rateOf = (from: string) => rates.find((each) => each.from === from && each.to === to)?.rate;
  const missing = foreign.filter((from) => !rateOf(from));
  return {
    exchangeRates: foreign.flatMap((from) => {
      const rate = rateOf(from);
      return rate ? [{ from, rate }] : [];
    }),
    problem: missing.length > 0 ? `No exchange rate from ${missing.join(' or ')} to ${to}` : null,
    convert({ amount, currency }) {
      const rate = currency === to ? 1 : rateOf(currency);
      if (!rate) throw new Error(`No exchange rate from ${currency} to ${to}`);
      return toAmount(new Big(amount).times(rate), to);
    },
  };
}

function noteOf(row: PrintableRow): string {
  const { daysCharged } = row;
  const isMonthly = daysCharged !== 0;
  const notes = [
    row.isAdjustment && 'Adjustment of an earlier month',
    row.advance === 'billed' && 'Billed in advance',
    isMonthly && `Monthly price, ${daysCharged} ${Math.abs(daysCharged) === 1 ? 'day' : 'days'}`,
    row.kind === 'overage' && 'Price per GB',
    row.discountPercent && `Less ${row.discountPercent}%`,
  ];
  return notes.filter(Boolean).join('. ');
}

/** An adjustment of days alone has a quantity of 0, and a price may not be negative. */
function quantityAndPrice(row: PrintableRow) {
  const count = Math.abs(row.blockCount ?? row.quantity) || 1;
  return {
    quantity: new Big(Number(row.amount) < 0 ? -count : count).toFixed(),
    unitPrice: row.unitPrice?.replace('-', '') ?? null,
  };
}

/** The rows that carry an amount, in the statement's order, which keeps each site's together. */
export function monthLines(
  rows: PrintableRow[],
  { currency, taxRate }: Pick<BillingProfile, 'currency' | 'taxRate'>,
  { convert }: Conversion,
): InvoiceLine[] {
  return rows.filter(isCharged).map((row, position) => {
    const { serviceLineNumber, nickname, firstDay, lastDay } = row;
    return {
      lineId: String(position + 1),
      site: serviceLineNumber ? { serviceLineNumber, name: nickname } : null,
      description: row.description,
      period: { firstDay, lastDay },
      note: noteOf(row),
      ...quantityAndPrice(row),
      original: row.currency === currency ? null : { amount: row.amount, currency: row.currency },
      amount: convert(row),
      taxRate,
    };
  });
}

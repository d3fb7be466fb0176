import Big from 'big.js';
import type { Invoice, InvoiceLine } from '#shared/invoices/invoice';
import { toAmount } from '#shared/money/money';
import { periodText } from '#shared/pdf/wording';
import { byCharge } from '../pdf/line-groups';

/** A row for the books: `quantity` times `unitPrice` is exactly `amount`. */
export interface BookLine {
  description: string;
  quantity: string;
  unitPrice: string;
  amount: string;
  /** The rate, or the kind of exemption. */
  tax: string;
  taxAmount: string;
}

type Charge = Pick<InvoiceLine, 'description' | 'quantity' | 'unitPrice' | 'amount'>;

/** A longer invoice is added up by charge, as it must fit one file whole. */
const MOST_LINES = 50;
const CHARGES_PER_RATE = 20;

function described({ site, description, period, ...line }: InvoiceLine): Charge {
  const place = site && (site.name ?? site.serviceLineNumber);
  const days = period && periodText(period.firstDay, period.lastDay);
  return { ...line, description: [description, place, days].filter(Boolean).join(', ') };
}

function summed(lines: InvoiceLine[], most: number): Charge[] {
  return byCharge(lines, most).map((group) => ({
    description: `${group.name} (${group.lines.length} of the invoice's lines)`,
    quantity: '1',
    unitPrice: null,
    amount: group.amount.toFixed(),
  }));
}

/** Both systems multiply for themselves, with few decimals. Where that would differ, it is 1 of it. */
function priced({ quantity, unitPrice, amount }: Charge, currency: string) {
  const price = toAmount(unitPrice ?? 0, currency);
  const isExact =
    new Big(quantity).round(2).eq(quantity) && new Big(price).times(quantity).eq(amount);
  if (isExact) return { quantity, unitPrice: price };
  return { quantity: '1', unitPrice: toAmount(amount, currency) };
}

/**
 * Tax is rounded once per rate, and both systems want it per row. Each row gets what it adds to the
 * tax on the rows so far, and the last what is left, so the rows add up to the invoice's cents.
 */
export function bookLinesOf(invoice: Invoice, lines: InvoiceLine[]): BookLine[] {
  const { currency, exemption, taxes } = invoice;
  const perRate = Math.max(1, Math.min(CHARGES_PER_RATE, Math.floor(MOST_LINES / taxes.length)));
  return taxes.flatMap(({ rate, tax }) => {
    const ofRate = lines.filter((line) => new Big(line.taxRate).eq(rate));
    const charges = lines.length > MOST_LINES ? summed(ofRate, perRate) : ofRate.map(described);
    let base = new Big(0);
    let spread = '0';
    return charges.map((charge, position) => {
      base = base.plus(charge.amount);
      const isLast = position === charges.length - 1;
      const soFar = isLast ? tax : toAmount(base.times(rate).div(100), currency);
      const taxAmount = toAmount(new Big(soFar).minus(spread), currency);
      spread = soFar;
      return {
        ...priced(charge, currency),
        description: charge.description,
        amount: toAmount(charge.amount, currency),
        tax: exemption && Number(rate) === 0 ? exemption.kind : rate,
        taxAmount,
      };
    });
  });
}

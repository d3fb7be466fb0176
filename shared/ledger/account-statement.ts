import { formatMoney, sumOf, toAmount } from '#shared/money/money';
import { effectOf, type Entry } from './entry';
import { invoicesOf, type Ledger } from './ledger';

function describe(entry: Entry, numberOf: (invoiceId: string) => string | undefined): string {
  switch (entry.kind) {
    case 'invoice':
      return `Invoice ${entry.number}`;
    case 'credit_note':
      return `Credit note ${entry.number} for ${numberOf(entry.invoiceId)}`;
    case 'payment': {
      const tax = `, including ${formatMoney(entry.withheld, entry.currency)} of tax withheld`;
      const reference = entry.reference && `: ${entry.reference}`;
      return `Payment${Number(entry.withheld) > 0 ? tax : ''}${reference}`;
    }
    case 'reversal':
      return 'Payment reversed';
    case 'write_off':
      return `${numberOf(entry.invoiceId)} written off`;
    case 'write_back':
      return `Write-off of ${numberOf(entry.invoiceId)} taken back`;
  }
}

function invoiceIdOf(entry: Entry): string | null {
  if (entry.kind === 'invoice') return entry.entryId;
  return 'invoiceId' in entry ? entry.invoiceId : null;
}

interface Period {
  currency: string;
  from?: string | undefined;
  to?: string | undefined;
  /** Why a payment was reversed or a debt written off is staff's own note. */
  showsReasons?: boolean;
}

/** The entries of a period, both ends included, by date and with the balance after each. */
export function accountStatementOf(ledger: Ledger, period: Period) {
  const { currency, from = '', to = '9999', showsReasons } = period;
  const numbers = new Map(invoicesOf(ledger).map((each) => [each.invoiceId, each.number]));
  const entries = ledger.entries
    .filter((entry) => entry.currency === currency && entry.date <= to)
    .sort((a, b) => a.date.localeCompare(b.date));
  const opening = sumOf(entries.filter((entry) => entry.date < from).map(effectOf));

  let balance = opening;
  const rows = entries
    .filter((entry) => entry.date >= from)
    .map((entry) => {
      balance = balance.plus(effectOf(entry));
      const reason = showsReasons && 'reason' in entry ? `: ${entry.reason}` : '';
      return {
        entryId: entry.entryId,
        kind: entry.kind,
        date: entry.date,
        description: describe(entry, (invoiceId) => numbers.get(invoiceId)) + reason,
        invoiceId: invoiceIdOf(entry),
        amount: toAmount(effectOf(entry), currency),
        balance: toAmount(balance, currency),
      };
    });
  return { opening: toAmount(opening, currency), rows, closing: toAmount(balance, currency) };
}

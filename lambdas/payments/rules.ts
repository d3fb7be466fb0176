import Big from 'big.js';
import { conflict, invalidField, notFound } from '#shared/api/errors';
import type { EntryOf } from '#shared/ledger/entry';
import { findStanding, type Ledger } from '#shared/ledger/ledger';
import type { Standing } from '#shared/ledger/standing';
import { decimalsOf, formatMoney, sumOf, toAmount } from '#shared/money/money';
import type { NewPayment, WriteOff } from '#shared/payments/contracts';

/** Money that moved is never rounded: too many decimals mean a typing mistake. */
function exactAmount(field: string, amount: string, currency: string): string {
  const exact = toAmount(amount, currency);
  if (new Big(amount).eq(exact)) return exact;
  const decimals = decimalsOf(currency);
  const allowed = decimals === 0 ? 'no decimals' : `at most ${decimals} decimals`;
  throw invalidField(field, `An amount in ${currency} has ${allowed}`);
}

export function paymentEntry(paymentId: string, payment: NewPayment): EntryOf<'payment'> {
  const { currency, date, invoiceId, invoiceIds = [], withheld = '0', reference = '' } = payment;
  return {
    kind: 'payment',
    entryId: paymentId,
    date,
    currency,
    amount: exactAmount('amount', payment.amount, currency),
    withheld: exactAmount('withheld', withheld, currency),
    invoiceIds: [...new Set(invoiceId ? [invoiceId, ...invoiceIds] : invoiceIds)],
    reference,
  };
}

function checkCurrency(currency: string, invoices: Standing[], currencies: string[]): void {
  const other = invoices.find((invoice) => invoice.currency !== currency);
  if (other) {
    const message = `The currency of invoice ${other.number} is ${other.currency}, not ${currency}`;
    throw invalidField('currency', message);
  }
  if (currencies.length === 0) {
    throw invalidField('clientId', 'This client has no billing profile. Give it one first');
  }
  if (!currencies.includes(currency)) {
    const message = `This client's currency is ${currencies.join(' or ')}, not ${currency}`;
    throw invalidField('currency', message);
  }
}

function checkWithheld({ withheld, currency }: EntryOf<'payment'>, invoices: Standing[]): void {
  if (Number(withheld) === 0) return;
  if (invoices.length === 0) {
    throw invalidField('withheld', 'Choose the invoices that the tax was withheld from');
  }
  const total = sumOf(invoices.map((invoice) => invoice.total));
  if (total.lt(withheld)) {
    const invoiced = formatMoney(total.toFixed(), currency);
    throw invalidField('withheld', `The tax withheld is more than the ${invoiced} invoiced`);
  }
}

interface Account {
  ledger: Ledger;
  currencies: string[];
  latestDate: string;
}

export function checkPayment(payment: EntryOf<'payment'>, account: Account): void {
  if (payment.date > account.latestDate) {
    throw invalidField('date', 'The date of a payment cannot be in the future');
  }
  const invoices = payment.invoiceIds.map((invoiceId) => {
    const invoice = findStanding(account.ledger, invoiceId);
    if (!invoice) throw invalidField('invoiceId', `This client has no invoice ${invoiceId}`);
    return invoice;
  });
  checkCurrency(payment.currency, invoices, account.currencies);
  checkWithheld(payment, invoices);
}

export function writeOffEntry(
  ledger: Ledger,
  { invoiceId, amount, reason }: WriteOff,
  { entryId, date }: { entryId: string; date: string },
): EntryOf<'write_off'> {
  const invoice = findStanding(ledger, invoiceId);
  if (!invoice) throw notFound('Invoice');
  const { currency, number, balance } = invoice;
  const exact = exactAmount('amount', amount, currency);
  if (new Big(exact).gt(balance)) {
    const message = `Only ${formatMoney(balance, currency)} of invoice ${number} is unpaid`;
    throw conflict(message, { amount: message });
  }
  return { kind: 'write_off', entryId, invoiceId, date, currency, amount: exact, reason };
}

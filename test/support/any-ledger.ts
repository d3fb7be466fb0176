import fc from 'fast-check';
import { entriesToBook, invoicesOf, ledgerOf } from '#shared/ledger/ledger';
import { dateOf, dayOf } from '#shared/statements/calendar';

const START = dayOf('2026-01-01');
export const EMPTY = ledgerOf('client', []);
const money = (cents) => (cents / 100).toFixed(2);
export const centsOf = (amount) => Number(amount.replace('.', ''));
export const sum = (amounts) => amounts.reduce((total, amount) => total + centsOf(amount), 0);
export const book = (ledger, entry) =>
  ledgerOf('client', [...ledger.entries, ...entriesToBook(ledger, entry)]);

const stepArbitrary = fc.record({
  kind: fc.constantFrom('invoice', 'credit_note', 'payment', 'reversal', 'write_off'),
  currency: fc.constantFrom('USD', 'EUR'),
  cents: fc.integer({ min: 1, max: 50_000 }),
  day: fc.nat(150),
  pick: fc.nat(1000),
});

/** The entry for a step, or nothing where the portal would refuse it. */
function entryFor(ledger, { kind, currency, cents, day, pick }, position) {
  const entryId = `e${position}`;
  const base = { kind, entryId, currency, date: dateOf(START + day), number: entryId, reason: '' };
  const choose = (items) => items.filter((item) => item.currency === currency).at(pick % 3);
  const invoice = choose(invoicesOf(ledger));
  if (kind === 'invoice') {
    return { ...base, amount: money(cents - 2000), dueDate: dateOf(START + day + (pick % 31)) };
  }
  if (kind === 'payment') {
    const invoiceIds = invoice ? [invoice.invoiceId] : [];
    return { ...base, amount: money(cents), withheld: money(invoice ? pick : 0), invoiceIds };
  }
  if (kind === 'reversal') {
    const isLive = (entry) => !ledger.entries.some(({ paymentId }) => paymentId === entry.entryId);
    const payment = choose(ledger.entries.filter((e) => e.kind === 'payment' && isLive(e)));
    return payment && { ...payment, ...base, paymentId: payment.entryId };
  }
  if (!invoice) return undefined;
  const { invoiceId, balance, total, credited } = invoice;
  const room = kind === 'write_off' ? centsOf(balance) : centsOf(total) - centsOf(credited);
  return room > 0 ? { ...base, invoiceId, amount: money(Math.min(cents, room)) } : undefined;
}

export const ledgerArbitrary = fc
  .array(stepArbitrary, { maxLength: 40, size: 'max' })
  .map((steps) =>
    steps.reduce((ledger, step, position) => {
      const entry = entryFor(ledger, step, position);
      return entry ? book(ledger, entry) : ledger;
    }, EMPTY),
  );

const SIGNS = {
  invoice: 1,
  reversal: 1,
  write_back: 1,
  credit_note: -1,
  payment: -1,
  write_off: -1,
};

/** Worked out in whole cents, without the code under test. */
export function centsOwed({ entries }, currency, day) {
  return entries
    .filter((entry) => entry.currency === currency && entry.date <= day)
    .reduce((total, e) => total + SIGNS[e.kind] * sum([e.amount, e.withheld ?? '0']), 0);
}

export const dayArbitrary = fc.nat(280).map((day) => dateOf(START + day));

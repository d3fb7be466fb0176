import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { dateOf, dayOf } from '#shared/statements/calendar';
import { accountStatementOf } from './account-statement';
import { ageingOf } from './ageing';
import { balancesOf, entriesToBook, invoicesOf, ledgerAsOf, ledgerOf } from './ledger';
import { statusOf } from './standing';

const START = dayOf('2026-01-01');
const EMPTY = ledgerOf('client', []);
const money = (cents) => (cents / 100).toFixed(2);
const centsOf = (amount) => Number(amount.replace('.', ''));
const sum = (amounts) => amounts.reduce((total, amount) => total + centsOf(amount), 0);
const book = (ledger, entry) =>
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

const ledgerArbitrary = fc.array(stepArbitrary, { maxLength: 40, size: 'max' }).map((steps) =>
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

function centsOwed({ entries }, currency, day) {
  return entries
    .filter((entry) => entry.currency === currency && entry.date <= day)
    .reduce((total, e) => total + SIGNS[e.kind] * sum([e.amount, e.withheld ?? '0']), 0);
}

function forAnyLedgerAndDay(check) {
  const days = fc.nat(280).map((day) => dateOf(START + day));
  fc.assert(fc.property(ledgerArbitrary, days, check), { seed: 20261225, numRuns: 300 });
}

describe('any mix of entries, as of any day', { timeout: 60_000 }, () => {
  it('gives a balance, an ageing and a statement of account that equal the entries', () => {
    forAnyLedgerAndDay((whole, day) => {
      const ledger = ledgerAsOf(whole, day);
      const balances = balancesOf(ledger, day);
      for (const { currency, notDue, upTo30, upTo60, upTo90, over90, credit } of ageingOf(
        ledger,
        day,
      )) {
        const { owed, overdue } = balances.find((balance) => balance.currency === currency);
        const late = [upTo30, upTo60, upTo90, over90];
        expect(centsOf(owed)).toBe(centsOwed(whole, currency, day));
        expect(sum([notDue, ...late, credit])).toBe(centsOf(owed));
        expect(sum(late)).toBe(centsOf(overdue));
        const statement = accountStatementOf(whole, { currency, from: '2026-01-01', to: day });
        expect(statement.closing).toBe(owed);
        expect(sum(statement.rows.map((row) => row.amount))).toBe(centsOf(owed));
      }
    });
  });

  it('keeps no credit while an invoice is open, and no invoice below zero', () => {
    forAnyLedgerAndDay((whole, day) => {
      for (const { credit, invoices } of ledgerAsOf(whole, day).positions) {
        const balances = invoices.map((invoice) => invoice.balance);
        expect(Math.min(centsOf(credit), sum(balances))).toBe(0);
        expect(balances.filter((balance) => centsOf(balance) < 0)).toEqual([]);
        for (const { total, paid, credited, writtenOff, balance } of invoices) {
          expect(sum([paid, credited, writtenOff, balance])).toBe(Math.max(centsOf(total), 0));
        }
      }
    });
  });
});

describe('allocation', () => {
  const base = { currency: 'USD', date: '2026-01-05', withheld: '0.00' };
  const invoice = (entryId, dueDate) => ({
    ...base,
    kind: 'invoice',
    entryId,
    dueDate,
    amount: '100.00',
  });
  const payment = (amount, ...invoiceIds) => ({
    ...base,
    kind: 'payment',
    entryId: 'p',
    amount,
    invoiceIds,
  });
  const whole = (kind, invoiceId) => ({
    ...base,
    kind,
    entryId: kind,
    invoiceId,
    amount: '100.00',
  });
  const reversal = { ...base, kind: 'reversal', entryId: 'r', paymentId: 'p', amount: '100.00' };
  const issued = [invoice('old', '2026-01-19'), invoice('new', '2026-01-20')];

  it.each([
    ['pays the oldest first', [payment('130.00')], ['paid 0.00', 'part_paid 70.00']],
    ['pays the named one first', [payment('130.00', 'new')], ['overdue 70.00', 'paid 0.00']],
    [
      'moves money on from a credited invoice',
      [payment('100.00'), whole('credit_note', 'old')],
      ['credited 0.00', 'paid 0.00'],
    ],
    [
      'leaves a credited invoice closed when its payment bounces',
      [payment('100.00'), whole('credit_note', 'old'), reversal],
      ['credited 0.00', 'open 100.00'],
    ],
    [
      'takes back a write-off that is paid after all',
      [whole('write_off', 'old'), payment('40.00', 'old')],
      ['written_off 0.00', 'open 100.00'],
    ],
    [
      'gives no credit for crediting a written-off invoice',
      [whole('write_off', 'old'), whole('credit_note', 'old')],
      ['credited 0.00', 'open 100.00'],
    ],
  ])('%s', (_, entries, expected) => {
    const invoices = invoicesOf([...issued, ...entries].reduce(book, EMPTY));
    expect(invoices.map((each) => `${statusOf(each, '2026-01-20')} ${each.balance}`)).toEqual(
      expected,
    );
  });
});

import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  book,
  centsOf,
  centsOwed,
  dayArbitrary,
  EMPTY,
  ledgerArbitrary,
  sum,
} from '../../test/support/any-ledger';
import { accountStatementOf } from './account-statement';
import { ageingOf } from './ageing';
import { balancesOf, invoicesOf, ledgerAsOf } from './ledger';
import { statusOf } from './standing';

function forAnyLedgerAndDay(check) {
  fc.assert(fc.property(ledgerArbitrary, dayArbitrary, check), { seed: 20261225, numRuns: 300 });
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

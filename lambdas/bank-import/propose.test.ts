import { expect, it } from 'vitest';
import { propose } from './propose';

const RECEIPT = { date: '2026-03-14', amount: '100.00', currency: 'USD', text: 'INV-0012' };
const known = {
  invoices: [{ clientId: 'acme', number: 'INV-0012', balance: '500.00', currency: 'USD' }],
  names: [],
};
const payment = (fields) => ({
  ...RECEIPT,
  paymentId: 'by-hand',
  clientId: 'acme',
  reference: '',
  reversal: null,
  ...fields,
});
const statesOf = (receipts, payments) => propose(receipts, known, payments).map((p) => p.state);

it.each([
  ['by a gateway, days before', { date: '2026-03-10' }, 'doubtful'],
  [
    'to another client, from another file',
    { clientId: 'birch', reference: 'inv 0012' },
    'doubtful',
  ],
  ['a week before', { date: '2026-03-07' }, 'matched'],
  ["for another client's invoice", { clientId: 'birch', reference: 'INV-0099' }, 'matched'],
  ['and reversed', { reversal: { reason: 'Typed in error' } }, 'matched'],
])('with an equal payment booked %s', (_, fields, state) => {
  expect(statesOf([RECEIPT], [payment(fields)])).toEqual([state]);
});

it('gives the date of the equal payment as the page writes dates', () => {
  const [{ note }] = propose([RECEIPT], known, [payment({ date: '2026-03-10' })]);
  expect(note).toBe('Perhaps booked already: an equal payment is dated Mar 10, 2026');
});

it('lets one payment account for only one of two equal receipts', () => {
  expect(statesOf([RECEIPT, RECEIPT], [payment()])).toEqual(['doubtful', 'matched']);
});

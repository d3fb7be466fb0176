import { expect, it } from 'vitest';
import { callsForWarning, DEFAULT_RULES, earliestCut, unpaidOf } from './rules';

const invoice = (fields) => ({
  invoiceId: 'a',
  dueDate: '2027-03-01',
  currency: 'USD',
  total: '100.00',
  balance: '100.00',
  writtenOff: '0.00',
  ...fields,
});

it('moves the earliest cut past a weekend and a holiday', () => {
  const saturday = '2027-03-20';
  expect(earliestCut(saturday, DEFAULT_RULES)).toBe('2027-03-29');
  expect(earliestCut(saturday, { ...DEFAULT_RULES, holidays: ['2027-03-29'] })).toBe('2027-03-30');
});

it.each([
  ['100.00', '2027-03-21', false],
  ['100.00', '2027-03-22', true],
  ['2.00', '2027-03-22', false],
  ['2.01', '2027-03-22', true],
])('with %s unpaid on %s, warning is %s', (balance, today, isDue) => {
  expect(callsForWarning(invoice({ balance }), DEFAULT_RULES, today)).toBe(isDue);
});

it('counts only the invoices warned of, and a write-off only before the cut', () => {
  const invoices = [
    invoice({ balance: '0.00', writtenOff: '100.00' }),
    invoice({ invoiceId: 'b' }),
  ];
  const unpaid = (suspendedOn) =>
    unpaidOf({ invoiceIds: ['a'], suspendedOn }, [{ credit: '0.00', invoices }], DEFAULT_RULES);
  expect(unpaid(null)).toEqual([]);
  expect(unpaid('2027-04-01')).toMatchObject([{ invoiceId: 'a', balance: '100.00' }]);
});

it.each([
  ['40.00', ['60.00', '100.00']],
  ['130.00', ['70.00']],
  ['200.00', []],
])('counts %s that a suspended client pays after a write-off', (credit, left) => {
  const invoiceIds = ['a', 'b'];
  const invoices = invoiceIds.map((invoiceId) =>
    invoice({ invoiceId, balance: '0.00', writtenOff: '100.00' }),
  );
  const progress = { invoiceIds, suspendedOn: '2027-04-01' };
  const unpaid = unpaidOf(progress, [{ credit, invoices }], DEFAULT_RULES);
  expect(unpaid.map(({ balance }) => balance)).toEqual(left);
});

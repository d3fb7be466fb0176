import fc from 'fast-check';
import { expect, it } from 'vitest';
import { sumOf } from '#shared/money/money';
import { dateOf } from '#shared/statements/calendar';
import { DAY } from '#shared/time/durations';
import { reconcile } from './reconcile';

const usd = (amount) => ({ amount: String(amount), currency: 'USD' });
const START = 22_000;
const KNOWN = ['A', 'B', 'C'];

function cost({ line = 'A', start = START, price = 300, clientId = 'acme', ...fields } = {}) {
  return {
    serviceLineNumber: line,
    kind: 'plan',
    productId: 'plan',
    cycle: { start, end: start + 30 },
    firstDay: dateOf(start),
    lastDay: dateOf(start + 29),
    quantity: 1,
    unitCost: usd(price),
    cost: usd(price),
    isAutomatic: false,
    poolId: null,
    parts: [{ clientId, cost: String(price), sell: null }],
    ...fields,
  };
}

function charge({ quantity = 1, unitPrice = 300, start = START, ...fields } = {}) {
  const amount = (quantity * unitPrice).toFixed(2);
  const named = { productId: 'plan', description: 'Plan', serviceLineNumbers: ['A'] };
  return { ...named, quantity, unitPrice, amount, from: start * DAY, to: null, ...fields };
}

function run(expected, linesByInvoice, cancelled = -1) {
  const invoices = linesByInvoice.map((lines, position) => ({
    invoiceId: `invoice-${position}`,
    day: START + 30 * position,
    currency: 'USD',
    isCancelled: position === cancelled,
    lines,
  }));
  const lines = new Map(
    KNOWN.map((each) => [each, { startDate: null, endDate: null, pauses: [] }]),
  );
  const catalog = { planIds: ['plan'], blockIds: ['block'], nameOf: () => 'Plan' };
  return { invoices, ...reconcile({ invoices, expected, lines, ...catalog, rateOf: () => null }) };
}

const brief = ({ findings }) => findings.map(({ kind, amount }) => [kind, amount]);

it('accounts for every cent of any invoice, whatever was expected', () => {
  const start = fc.constantFrom(START - 30, START, START + 30);
  const price = fc.integer({ min: 0, max: 60_000 }).map((cents) => cents / 100);
  const common = {
    start,
    clientId: fc.constantFrom('acme', null),
    line: fc.constantFrom(...KNOWN),
  };
  const costs = fc.oneof(
    fc.record({ ...common, price }),
    fc.record({
      ...common,
      price: price.map((amount) => Number((amount / 3).toFixed(8))),
      kind: fc.constantFrom('recurring_data', 'top_up'),
      productId: fc.constant('block'),
      poolId: fc.constantFrom('pool', null),
    }),
  );
  const charges = fc.record({
    start,
    productId: fc.constantFrom('plan', 'block', 'kit', 'fee'),
    serviceLineNumbers: fc.subarray([...KNOWN, 'unknown']),
    quantity: fc.constantFrom(1, 2, 3, 0.333333, -0.5, -1, 0),
    unitPrice: price,
  });
  const months = fc.array(fc.array(charges.map(charge)), { minLength: 1, maxLength: 3 });
  const property = fc.property(fc.array(costs.map(cost)), months, fc.nat(9), (...books) => {
    const { invoices, matched, findings } = run(...books);
    for (const { invoiceId, lines } of invoices) {
      const found = findings.filter((each) => each.invoiceId === invoiceId);
      const accounted = sumOf([matched.get(invoiceId), ...found.map(({ amount }) => amount)]);
      expect(
        accounted
          .minus(sumOf(lines.map(({ amount }) => amount)))
          .abs()
          .toFixed(),
      ).toBe('0');
    }
    expect(new Set(findings.map(({ findingId }) => findingId)).size).toBe(findings.length);
  });
  fc.assert(property, { seed: 14, numRuns: 500 });
});

it('drops an overcharge that a later invoice credits', () => {
  const twice = [charge(), charge()];
  expect(brief(run([cost()], [twice]))).toEqual([['quantity', '300.00']]);
  expect(brief(run([cost()], [twice, [charge({ quantity: -1 })]]))).toEqual([]);
});

it('waits for the next invoice before it misses a top-up', () => {
  const expected = [cost(), cost({ kind: 'top_up', productId: 'block', price: 25 })];
  expect(brief(run(expected, [[charge()]]))).toEqual([]);
  expect(brief(run(expected, [[charge()], []]))).toEqual([['not_invoiced', '25.00']]);
});

it('charges the days without a client to nobody', () => {
  const parts = [
    { clientId: null, cost: '100', sell: null },
    { clientId: 'acme', cost: '200', sell: usd(260) },
  ];
  const result = run([cost({ parts })], [[charge()]]);
  expect(brief(result)).toEqual([['no_client', '100.00']]);
  expect(result.margins).toMatchObject([{ invoicedCost: '200.00', margin: '60.00' }]);
});

it("tells a pool's blocks from a line's own in one invoice line", () => {
  const block = { kind: 'recurring_data', productId: 'block' };
  const pooled = ['A', 'B'].map((line) => cost({ ...block, line, poolId: 'pool', price: 125 }));
  const all = charge({
    productId: 'block',
    serviceLineNumbers: KNOWN,
    quantity: 12,
    unitPrice: 25,
  });
  expect(brief(run([...pooled, cost({ ...block, line: 'C', price: 50 })], [[all]]))).toEqual([]);
});

it('misses no recurring data that was due before the first invoice', () => {
  const earlier = cost({ kind: 'recurring_data', productId: 'block', start: START - 30 });
  expect(brief(run([earlier], [[]]))).toEqual([]);
});

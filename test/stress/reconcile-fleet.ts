// Reconciles one month of 30,000 lines, and prints the result. Its test limits its memory.
import * as z from 'zod';
import { dateOf } from '#shared/statements/calendar';
import { DAY } from '#shared/time/durations';
import { packJson, unpackJson } from '../../lambdas/platform/packed-json';
import { invoiceLineSchema } from '../../lambdas/reconciliation/invoice';
import { reconcile } from '../../lambdas/reconciliation/reconcile';

const LINES = 30_000;
const ITEMS = [
  { kind: 'plan', productId: 'demo-local-priority-terminal-access-fee-usd', price: 40 },
  { kind: 'recurring_data', productId: 'demo-local-priority-50gb-block-usd', price: 25 },
];
const starts = [0, 1, 2, 3].map((cycle) => 22_000 + 30 * cycle);
const numbers = Array.from({ length: LINES }, (_, line) => `SL-${1_000_000 + line}-12345-67`);
const usd = (amount) => ({ amount: amount.toFixed(2), currency: 'USD' });

function costsOf(serviceLineNumber, position) {
  const clientId = `client-${position % 1200}`;
  return starts.flatMap((start) =>
    ITEMS.map(({ kind, productId, price }) => ({
      serviceLineNumber,
      kind,
      productId,
      cycle: { start, end: start + 30 },
      firstDay: dateOf(start),
      lastDay: dateOf(start + 29),
      quantity: 1,
      unitCost: usd(price),
      cost: usd(price),
      isAutomatic: false,
      poolId: null,
      parts: [{ clientId, cost: price.toFixed(2), sell: usd(price * 1.25) }],
    })),
  );
}

/** The first line's items are a dollar too dear. The lines are read as stored ones are. */
function invoiceOn(day) {
  const charged = numbers.flatMap((number, position) =>
    ITEMS.map(({ productId, price }) => {
      const unitPrice = position === 0 ? price + 1 : price;
      return {
        productId,
        description: `Example ${productId}`,
        serviceLineNumbers: [number],
        quantity: 1,
        unitPrice,
        amount: unitPrice.toFixed(2),
        from: day * DAY,
        to: (day + 30) * DAY,
      };
    }),
  );
  const lines = unpackJson(packJson(charged), z.array(invoiceLineSchema));
  return { invoiceId: `invoice-${day}`, day, currency: 'USD', isCancelled: false, lines };
}

const { matched, findings } = reconcile({
  expected: numbers.flatMap(costsOf),
  invoices: starts.map(invoiceOn),
  lines: new Map(numbers.map((each) => [each, { startDate: null, endDate: null, pauses: [] }])),
  planIds: [],
  blockIds: [],
  nameOf: ({ productId }) => productId,
  rateOf: () => null,
});

const { maxRSS, userCPUTime } = process.resourceUsage();
const used = { peakMb: Math.round(maxRSS / 1024), cpuSeconds: Math.round(userCPUTime / 1e6) };
const amounts = findings.map(({ amount }) => amount);
process.stdout.write(JSON.stringify({ matched: [...matched.values()], amounts, ...used }));

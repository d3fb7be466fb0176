import { syncPools } from '#shared/pools/contracts';
import { syncStarlinkInvoices } from '#shared/reconciliation/contracts';
import { addPool, invoicesOf, placeOrder, plantInvoiceError } from '../simulator/billing/controls';
import type { InvoiceError } from '../simulator/billing/invoice-errors';
import { lines, type SimLine } from '../simulator/records';
import type { Simulator } from '../simulator/simulator';
import { refreshLineUsage } from '#shared/usage/contracts';
import type { DemoStep } from './demo';

/** A larger fleet's usage is still being read, so the schedule reconciles it later. */
const MAX_LINES_RECONCILED = 500;
const POOL_ID = 'example-pool';
/** Lines on Local Priority that no other step changes. */
const POOLED_POSITIONS = [16, 28, 40, 52];

function errorsFor([, repriced, , , , missing]: SimLine[]): InvoiceError[] {
  if (!repriced || !missing) return [];
  const stranger = {
    productReferenceId: repriced.productReferenceId,
    productDescription: 'Business Fixed 1 TB',
    serviceLineNumbers: ['SL-0000000-00000-00'],
    unitPrice: 249.9,
  };
  return [
    { kind: 'repriced', serviceLineNumber: repriced.serviceLineNumber, unitPrice: 289.9 },
    { kind: 'missing', serviceLineNumber: missing.serviceLineNumber },
    { kind: 'extra', line: stranger },
    { kind: 'extra', line: { quantity: 2, unitPrice: 349 } },
  ];
}

/** Gives the members. They join as the cycle begins, so that its invoice names the pool. */
function openPool({ store }: Simulator, fleet: SimLine[], from: number): SimLine[] {
  const members = POOLED_POSITIONS.flatMap((position) => fleet[position] ?? []);
  const [first] = members;
  if (!first) return [];
  const blocks = [{ productId: 'demo-local-priority-500gb-block-usd', count: 2 }];
  addPool(store, first.accountNumber, {
    dataPoolId: POOL_ID,
    nickname: 'Example Pool',
    blocks,
    from,
  });
  for (const { serviceLineNumber } of members) {
    placeOrder(store, serviceLineNumber, { kind: 'recurring', dataPoolId: POOL_ID }, from - 1);
  }
  return members;
}

export const reconcileInvoices: DemoStep = {
  name: 'reconciliation',
  async run({ call, simulator }) {
    const { store, now } = simulator;
    const all = lines(store).all();
    const accountNumber = all[0]?.accountNumber;
    if (!accountNumber || all.length > MAX_LINES_RECONCILED) return;
    const fleet = all.filter((line) => line.accountNumber === accountNumber);
    const newest = invoicesOf(store, accountNumber, now()).at(-1);
    if (!newest) return;

    for (const { serviceLineNumber } of openPool(
      simulator,
      fleet,
      Date.parse(newest.invoiceDate),
    )) {
      await call(refreshLineUsage, { serviceLineNumber });
    }
    const isPlanted = newest.invoiceLines.some((line) => line.serviceLineNumbers.length === 0);
    for (const error of isPlanted ? [] : errorsFor(fleet)) {
      if ('serviceLineNumber' in error && !isOn(newest, error.serviceLineNumber)) continue;
      plantInvoiceError(store, newest.invoiceId, error);
    }
    await call(syncPools, {});
    await call(syncStarlinkInvoices, {});
  },
};

function isOn(invoice: ReturnType<typeof invoicesOf>[number], serviceLineNumber: string): boolean {
  return invoice.invoiceLines.some((line) => line.serviceLineNumbers.includes(serviceLineNumber));
}

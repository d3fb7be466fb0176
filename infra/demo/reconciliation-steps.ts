import { syncPools } from '#shared/pools/contracts';
import { syncStarlinkInvoices } from '#shared/reconciliation/contracts';
import { invoicesOf, plantInvoiceError } from '../simulator/billing/controls';
import type { InvoiceError } from '../simulator/billing/invoice-errors';
import { lines, type SimLine } from '../simulator/records';
import type { DemoStep } from './demo';

/** A larger fleet's usage is still being read, so the schedule reconciles it later. */
const MAX_LINES_RECONCILED = 500;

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

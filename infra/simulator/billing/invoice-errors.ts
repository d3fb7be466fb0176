import type { InvoiceLine } from './invoices';
import { hundredths } from './model';

interface Target {
  serviceLineNumber: string;
  productReferenceId?: string;
}

/** All but `extra` act on the first line of the invoice that fits the target. */
export type InvoiceError =
  /** Hardware names no service line, and a credit has a negative price. */
  | { kind: 'extra'; line: Partial<InvoiceLine> & { unitPrice: number } }
  | ({ kind: 'missing' } & Target)
  | ({ kind: 'repriced'; unitPrice: number } & Target)
  | ({ kind: 'requantified'; quantity: number } & Target);

const HARDWARE: Omit<InvoiceLine, 'unitPrice' | 'subTotal'> = {
  productReferenceId: 'demo-standard-kit-usd',
  productDescription: 'Standard Kit',
  serviceName: null,
  serviceLineNumbers: [],
  quantity: 1,
  taxAmount: 0,
  servicePeriodStartDate: null,
  servicePeriodEndDate: null,
};

function totalled(line: Omit<InvoiceLine, 'subTotal'>): InvoiceLine {
  return { ...line, subTotal: hundredths(line.quantity * line.unitPrice) };
}

export function withError(lines: InvoiceLine[], error: InvoiceError): InvoiceLine[] {
  if (error.kind === 'extra') return [...lines, totalled({ ...HARDWARE, ...error.line })];
  const target = lines.find(
    ({ serviceLineNumbers, productReferenceId }) =>
      serviceLineNumbers.includes(error.serviceLineNumber) &&
      productReferenceId === (error.productReferenceId ?? productReferenceId),
  );
  if (!target) throw new Error(`The invoice has no such line for ${error.serviceLineNumber}`);
  if (error.kind === 'missing') return lines.filter((line) => line !== target);
  const change =
    error.kind === 'repriced' ? { unitPrice: error.unitPrice } : { quantity: error.quantity };
  return lines.map((line) => (line === target ? totalled({ ...line, ...change }) : line));
}

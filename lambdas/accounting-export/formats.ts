import Big from 'big.js';
import type { Codes, System } from '#shared/accounting-export/contracts';
import { toCsv, type CsvColumns } from '#shared/files/write-csv';
import type { Invoice } from '#shared/invoices/invoice';
import { toAmount } from '#shared/money/money';
import type { BookLine } from './book-lines';

export interface BookRow extends BookLine {
  invoice: Invoice;
}

/** QuickBooks refuses a larger file, and Xero advises against one. */
export const FILE_LIMITS: Record<System, { documents: number; rows: number }> = {
  xero: { documents: 500, rows: 500 },
  quickbooks: { documents: 100, rows: 1000 },
};

/** Neither system takes a negative invoice, so it goes with the credit notes. */
export const isCredit = (kind: Invoice['kind'], total: string) =>
  (kind === 'credit_note') !== Number(total) < 0;

export const taxCodeOf = ({ taxCodes }: Codes, tax: string) =>
  taxCodes.find((each) => each.tax === tax)?.code;

const oneLine = (text: string) => text.replace(/\s+/g, ' ').trim();
const blank = () => '';

function dateCell(date: string, { dateOrder }: Codes): string {
  const [year, month, day] = date.split('-');
  return dateOrder === 'day_first' ? `${day}/${month}/${year}` : `${month}/${day}/${year}`;
}

/** The fourth line takes the rest. */
function addressLine({ invoice }: BookRow, position: number): string {
  const lines = invoice.buyer.address.split('\n').map(oneLine).filter(Boolean);
  return lines.slice(position, position === 3 ? undefined : position + 1).join(', ');
}

const referenceOf = ({ invoice }: BookRow) =>
  oneLine(invoice.corrects?.number ?? invoice.orderReference);

function signed(amount: string, { currency }: Invoice, isNegated: boolean): string {
  return toAmount(new Big(amount).times(isNegated ? -1 : 1), currency);
}

/** Xero makes a credit note of a document whose amounts are negative. */
function xeroColumns(codes: Codes): CsvColumns<BookRow> {
  const cell = (amount: string, { invoice }: BookRow) =>
    signed(amount, invoice, invoice.kind === 'credit_note');
  return {
    '*ContactName': (row) => oneLine(row.invoice.buyer.legalName),
    EmailAddress: blank,
    POAddressLine1: (row) => addressLine(row, 0),
    POAddressLine2: (row) => addressLine(row, 1),
    POAddressLine3: (row) => addressLine(row, 2),
    POAddressLine4: (row) => addressLine(row, 3),
    POCity: blank,
    PORegion: blank,
    POPostalCode: blank,
    POCountry: blank,
    '*InvoiceNumber': (row) => row.invoice.number,
    Reference: referenceOf,
    '*InvoiceDate': (row) => dateCell(row.invoice.date, codes),
    '*DueDate': (row) => dateCell(row.invoice.dueDate, codes),
    Total: (row) => cell(row.invoice.total, row),
    InventoryItemCode: blank,
    '*Description': (row) => oneLine(row.description),
    '*Quantity': (row) => new Big(row.quantity).abs().toFixed(),
    '*UnitAmount': (row) => cell(signed(row.unitPrice, row.invoice, Number(row.quantity) < 0), row),
    Discount: blank,
    '*AccountCode': () => codes.account,
    '*TaxType': (row) => taxCodeOf(codes, row.tax),
    TaxAmount: (row) => cell(row.taxAmount, row),
    TrackingName1: blank,
    TrackingOption1: blank,
    TrackingName2: blank,
    TrackingOption2: blank,
    Currency: (row) => row.invoice.currency,
    BrandingTheme: blank,
  };
}

/** QuickBooks imports credit notes apart, with a positive total. Its import maps the columns. */
function quickBooksColumns(codes: Codes, isOfCredits: boolean): CsvColumns<BookRow> {
  const cell = (amount: string, { invoice }: BookRow) =>
    signed(amount, invoice, Number(invoice.total) < 0);
  const document = isOfCredits ? 'CreditNote' : 'Invoice';
  return {
    [`*${document}No`]: (row) => row.invoice.number,
    // A colon would make it another customer's sub-customer.
    '*Customer': (row) => oneLine(row.invoice.buyer.legalName.replaceAll(':', ' ')),
    [`*${document}Date`]: (row) => dateCell(row.invoice.date, codes),
    '*DueDate': (row) => dateCell(row.invoice.dueDate, codes),
    Terms: blank,
    Location: blank,
    Memo: referenceOf,
    'Item(Product/Service)': () => codes.account,
    ItemDescription: (row) => oneLine(row.description),
    ItemQuantity: (row) => row.quantity,
    ItemRate: (row) => cell(row.unitPrice, row),
    '*ItemAmount': (row) => cell(row.amount, row),
    '*ItemTaxCode': (row) => taxCodeOf(codes, row.tax),
    ItemTaxAmount: (row) => cell(row.taxAmount, row),
    Currency: (row) => row.invoice.currency,
    'Service Date': blank,
  };
}

/** The rows must be all of invoices or all of credits. */
export function csvFor(system: System, codes: Codes, rows: BookRow[]): Promise<string> {
  const isOfCredits = rows.some(({ invoice }) => isCredit(invoice.kind, invoice.total));
  const columns = system === 'xero' ? xeroColumns(codes) : quickBooksColumns(codes, isOfCredits);
  return toCsv(columns, rows);
}

import Big from 'big.js';
import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, it } from 'vitest';
import { sumOf } from '#shared/money/money';
import { invoiceOf, lineOf } from '../../test/support/invoice-snapshot';
import { bookLinesOf } from './book-lines';
import { csvFor } from './formats';

const codes = {
  account: '200',
  taxCodes: [
    { tax: '15', code: 'Standard' },
    { tax: 'export', code: 'Exports' },
  ],
  dateOrder: 'day_first',
};

async function exported(system, lines, fields = {}, chosen = codes) {
  const invoice = invoiceOf(lines, fields);
  const rows = bookLinesOf(invoice, lines).map((line) => ({ ...line, invoice }));
  return Papa.parse(await csvFor(system, chosen, rows), { header: true }).data;
}

const anyLine = fc
  .record({
    thousandths: fc.integer({ min: 0, max: 9_999_999 }),
    quantity: fc.constantFrom('1', '3', '-1', '0.5', '0.3333'),
    taxRate: fc.constantFrom('0', '7.5', '15'),
    description: fc.constantFrom('Plan', 'Top-up', 'Kit, "new"\nmodel'),
  })
  .map(({ thousandths, ...line }) => {
    const price = new Big(thousandths).div(1000);
    const amount = price.times(line.quantity).round(2).toFixed(2);
    return lineOf({ ...line, unitPrice: price.toFixed(), amount });
  });

it('gives both systems the cents of the document, however they add up', async () => {
  const anyLines = fc.array(anyLine, { minLength: 1, maxLength: 90, size: 'max' });
  const holds = async (lines, kind) => {
    const { net, tax, total } = invoiceOf(lines);
    const sum = (rows, valueOf, sign) => sumOf(rows.map(valueOf)).times(sign).toNumber() + 0;

    const xero = await exported('xero', lines, { kind });
    const xeroSign = kind === 'credit_note' ? -1 : 1;
    const product = (row) => new Big(row['*Quantity']).times(row['*UnitAmount']);
    expect(xero.length).toBeLessThanOrEqual(50);
    expect(sum(xero, product, xeroSign)).toBe(Number(net));
    expect(sum(xero, (row) => row.TaxAmount, xeroSign)).toBe(Number(tax));

    const books = await exported('quickbooks', lines, { kind });
    const booksSign = Number(total) < 0 ? -1 : 1;
    expect(sum(books, (row) => row['*ItemAmount'], booksSign)).toBe(Number(net));
    expect(sum(books, (row) => row.ItemTaxAmount, booksSign)).toBe(Number(tax));
    for (const row of books) {
      expect(new Big(row.ItemQuantity).times(row.ItemRate).eq(row['*ItemAmount'])).toBe(true);
    }
  };
  const property = fc.asyncProperty(anyLines, fc.constantFrom('invoice', 'credit_note'), holds);
  await fc.assert(property, { seed: 15, numRuns: 60 });
});

it('spreads a tax that rounding each row would overstate', async () => {
  const dime = lineOf({ unitPrice: '0.10', amount: '0.10' });
  const rows = await exported('xero', [dime, dime, dime]);
  expect(rows.map((row) => row.TaxAmount)).toEqual(['0.02', '0.01', '0.02']);
});

it('writes the codes and dates that were chosen', async () => {
  const exemption = { kind: 'export', reason: 'Abroad' };
  const [xero] = await exported('xero', [lineOf({ taxRate: '0' })], { exemption });
  expect(xero).toMatchObject({
    '*AccountCode': '200',
    '*TaxType': 'Exports',
    '*InvoiceDate': '02/12/2026',
  });
  const [books] = await exported(
    'quickbooks',
    [lineOf()],
    {},
    { ...codes, dateOrder: 'month_first' },
  );
  expect(books).toMatchObject({ '*ItemTaxCode': 'Standard', '*InvoiceDate': '12/02/2026' });
});

it.each(['xero', 'quickbooks'])('leaves no formula in a file for %s', async (system) => {
  const buyer = { legalName: '=SUM(A1)', address: '@A1\n+A2', taxNumber: '' };
  const lines = [lineOf({ description: ' \n=1+1' })];
  const [row] = await exported(system, lines, { buyer, orderReference: '-1+1' });
  expect(Object.values(row).filter((cell) => /^\s*[=+@-]/.test(cell))).toEqual([]);
  expect(Object.values(row)).toContain("'=SUM(A1)");
});

import Big from 'big.js';
import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { accountStatementOf } from '#shared/ledger/account-statement';
import { ageingOf } from '#shared/ledger/ageing';
import { ledgerAsOf } from '#shared/ledger/ledger';
import { formatMoney, sumOf } from '#shared/money/money';
import { centsOwed, dayArbitrary, ledgerArbitrary } from '../../test/support/any-ledger';
import { invoiceOf, lineOf, readFonts } from '../../test/support/invoice-snapshot';
import { hasPoppler, pagesOf } from '../../test/support/pdf';
import { bookLinesOf } from '../accounting-export/book-lines';
import { csvFor } from '../accounting-export/formats';
import { draftCreditNote } from '../invoices/credit-note';
import { drawInvoice } from './invoice-layout';
import { drawStatement } from './statement-layout';

const fonts = readFonts();
const RUNS = { seed: 20261225, numRuns: 15 };
const FIGURE = String.raw`−?[\d,]+\.\d\d`;
const CODES = { account: '200', taxCodes: [], dateOrder: 'day_first' };
const TENTHS_OF_A_PERCENT = { '0': 0, '7.5': 75, '15': 150 };

/** Of a figure as a screen or a PDF prints it. */
const centsIn = (figure) => Number(figure.replace('−', '-').replace(/[$,.]/g, ''));
const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);
const textOf = async (drawing) => pagesOf(await drawing).join('\n');
const centsAfter = (label, text) => centsIn(RegExp(FIGURE).exec(text.split(label)[1])[0]);

const chargeArbitrary = fc.record({
  cents: fc.integer({ min: 1, max: 5_000_000 }),
  taxRate: fc.constantFrom(...Object.keys(TENTHS_OF_A_PERCENT)),
  site: fc.nat(5),
  isCreditedFirst: fc.boolean(),
});

function lineFor({ cents, taxRate, site }, position) {
  const amount = (cents / 100).toFixed(2);
  const place = { serviceLineNumber: `SL-${site}-X`, name: null };
  return lineOf({ lineId: String(position), site: place, unitPrice: amount, amount, taxRate });
}

function centsWithTax(charges) {
  const atEachRate = Object.entries(TENTHS_OF_A_PERCENT).map(([rate, tenths]) => {
    const base = total(charges.filter((each) => each.taxRate === rate).map((each) => each.cents));
    return base + Math.floor((base * tenths + 500) / 1000);
  });
  return total(atEachRate);
}

/** A document's total as each place shows it, or as an accounting system adds it up. */
async function totalsShown(invoice, lines) {
  const rows = bookLinesOf(invoice, lines).map((line) => ({ ...line, invoice }));
  const imported = async (system, grossOf) => {
    const { data } = Papa.parse(await csvFor(system, CODES, rows), { header: true });
    return sumOf(data.map(grossOf)).abs().times(100).toNumber();
  };
  const pdf = await textOf(drawInvoice({ invoice, lines, logo: null, paymentLink: null }, fonts));
  const bands = [...pdf.matchAll(RegExp(String.raw`SL-\d-X (${FIGURE})`, 'g'))];
  const taxes = [...pdf.matchAll(RegExp(`% on ${FIGURE} (${FIGURE})`, 'g'))];
  return [
    centsIn(formatMoney(invoice.total, 'USD')),
    centsAfter('Total (USD)', pdf),
    total([...bands, ...taxes].map(([, figure]) => centsIn(figure))),
    await imported('xero', (row) =>
      new Big(row['*Quantity']).times(row['*UnitAmount']).plus(row.TaxAmount),
    ),
    await imported('quickbooks', (row) => new Big(row['*ItemAmount']).plus(row.ItemTaxAmount)),
  ];
}

describe.skipIf(!hasPoppler)('the same cents', () => {
  it('are on the screen, the PDF and both exports of any invoice and its credit notes', async () => {
    const holds = async (charges) => {
      const lines = charges.map(lineFor);
      const invoice = invoiceOf(lines);
      expect(await totalsShown(invoice, lines)).toEqual(Array(5).fill(centsWithTax(charges)));

      const isFirst = (_, position) => position === 0 || charges[position].isCreditedFirst;
      const lineIds = lines.filter(isFirst).map((line) => line.lineId);
      const part = draftCreditNote({ invoice, lines, creditedIds: new Set(), lineIds }, 'Part');
      const partCents = centsWithTax(charges.filter(isFirst));
      expect(await totalsShown(part, part.lines)).toEqual(Array(5).fill(partCents));
      if (lineIds.length === lines.length) return;

      const rest = draftCreditNote({ invoice, lines, creditedIds: new Set(lineIds) }, 'Rest');
      const restCents = centsWithTax(charges) - partCents;
      expect(await totalsShown(rest, rest.lines)).toEqual(Array(5).fill(restCents));
    };
    const anyCharges = fc.array(chargeArbitrary, { minLength: 1, maxLength: 70, size: 'max' });
    await fc.assert(fc.asyncProperty(anyCharges, holds), RUNS);
  });

  it("are in any ledger's entries, and on the screen and PDF of its statement", async () => {
    const { seller, buyer } = invoiceOf([]);
    const holds = async (ledger, to) => {
      const currency = 'USD';
      const statement = accountStatementOf(ledger, { currency, to });
      const ageing = ageingOf(ledgerAsOf(ledger, to), to).find((age) => age.currency === currency);
      const head = { seller, buyer, currency, logo: null, from: null, to };
      const pdf = await textOf(drawStatement({ ...statement, ...head, ageing }, fonts));
      const ages = pdf.split('Unused credit')[1].match(RegExp(FIGURE, 'g')).slice(0, 6);
      expect([
        centsIn(formatMoney(statement.closing, currency)),
        centsAfter('Closing balance (USD)', pdf),
        total(ages.map(centsIn)),
      ]).toEqual(Array(3).fill(centsOwed(ledger, currency, to)));
    };
    await fc.assert(fc.asyncProperty(ledgerArbitrary, dayArbitrary, holds), RUNS);
  });
});

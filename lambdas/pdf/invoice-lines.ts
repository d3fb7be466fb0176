import type { Invoice, InvoiceLine } from '#shared/invoices/invoice';
import { figureText, moneyText, numberText, periodText } from '#shared/pdf/wording';
import { byCharge, bySite, siteCount, type LineGroup } from './line-groups';
import type { Sheet } from './sheet';
import { Table, type Row } from './table';

const SUMMARY_ROWS = 8;
/** A site with no more lines than this is never split between pages. */
const SMALL_SITE = 6;

export function drawSummary(sheet: Sheet, { currency }: Invoice, lines: InvoiceLine[]): void {
  const table = new Table(sheet, [
    { heading: 'Charge' },
    { heading: 'Sites', width: 60, align: 'right' },
    { heading: `Amount (${currency})`, width: 110, align: 'right' },
  ]);
  table.writeHeadings();
  for (const group of byCharge(lines, SUMMARY_ROWS)) {
    const sites = siteCount(group.lines);
    const amount = figureText(group.amount, currency);
    table.add({
      cells: [group.name.replace(/\s+/g, ' '), sites > 0 ? numberText(sites) : '', amount],
    });
  }
}

function unitPriceOf({ unitPrice, original }: InvoiceLine, currency: string): string {
  if (unitPrice === null) return '';
  return original ? moneyText(unitPrice, original.currency) : figureText(unitPrice, currency);
}

function lineRow(line: InvoiceLine, { currency }: Invoice): Row {
  const { description, period, note, original, quantity, taxRate, amount } = line;
  const details = [
    period && periodText(period.firstDay, period.lastDay),
    note,
    original && `Converted from ${moneyText(original.amount, original.currency)}`,
  ];
  return {
    cells: [
      description.replace(/\s+/g, ' '),
      numberText(quantity),
      unitPriceOf(line, currency),
      `${numberText(taxRate)}%`,
      figureText(amount, currency),
    ],
    detail: details.filter(Boolean).join('  ·  '),
  };
}

function siteTitle({ name: serviceLineNumber, lines }: LineGroup) {
  const name = lines[0]?.site?.name;
  if (name) return { name, detail: serviceLineNumber };
  return { name: serviceLineNumber || 'Not for one site', detail: '' };
}

function startLines(sheet: Sheet, { currency }: Invoice): Table {
  const table = new Table(sheet, [
    { heading: 'Description' },
    { heading: 'Quantity', width: 48, align: 'right' },
    { heading: 'Unit price', width: 74, align: 'right' },
    { heading: 'Tax', width: 38, align: 'right' },
    { heading: `Amount (${currency})`, width: 84, align: 'right' },
  ]);
  table.writeHeadings();
  return table;
}

export function drawLines(sheet: Sheet, invoice: Invoice, lines: InvoiceLine[]): void {
  const table = startLines(sheet, invoice);
  for (const line of lines) table.add(lineRow(line, invoice));
}

/** Each site is a band with its subtotal, and then its lines. */
export function drawSites(sheet: Sheet, invoice: Invoice, lines: InvoiceLine[], tint: string) {
  const table = startLines(sheet, invoice);
  for (const site of bySite(lines)) {
    const { name, detail } = siteTitle(site);
    const subtotal = figureText(site.amount, invoice.currency);
    const band = { cells: [name, '', '', '', subtotal], detail, isBold: true };
    const rows = site.lines.map((line) => lineRow(line, invoice));
    const opening = [band, ...rows.slice(0, rows.length > SMALL_SITE ? 2 : SMALL_SITE)];

    sheet.y += 5;
    table.onContinued = () => (sheet.y += 5);
    table.keepTogether(opening.reduce((height, row) => height + table.heightOf(row), 0));
    table.add(band, tint);
    table.onContinued = () => {
      sheet.y += 5;
      table.add({ cells: [`${name} (continued)`], detail, isBold: true }, tint);
    };
    for (const row of rows) table.add(row);
  }
}

/** One row for each site, in place of its lines. */
export function drawSiteTotals(sheet: Sheet, { currency }: Invoice, lines: InvoiceLine[]): void {
  const table = new Table(sheet, [
    { heading: 'Site' },
    { heading: 'Service line', width: 150 },
    { heading: `Amount (${currency})`, width: 90, align: 'right' },
  ]);
  table.writeHeadings();
  for (const site of bySite(lines)) {
    table.add({ cells: [siteTitle(site).name, site.name, figureText(site.amount, currency)] });
  }
}

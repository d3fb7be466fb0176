import type { Invoice, InvoiceLine } from '#shared/invoices/invoice';
import { paletteOf } from '#shared/organisation/palette';
import { EXEMPTION_LABELS } from '#shared/organisation/organisation';
import { dateText, figureText, moneyText, monthText, numberText } from '#shared/pdf/wording';
import { drawClosing, type Note } from './closing';
import { drawLines, drawSites, drawSiteTotals, drawSummary } from './invoice-lines';
import {
  compact,
  drawHeading,
  drawHeadline,
  drawLetterhead,
  finishPages,
  type Fact,
  type Letterhead,
} from './letterhead';
import { siteCount } from './line-groups';
import { BODY, MUTED, Sheet, type Fonts } from './sheet';

/** All that an invoice's or credit note's PDF depends on. None of it changes after the issue. */
export interface InvoiceSnapshot {
  invoice: Invoice;
  lines: InvoiceLine[];
  logo: Uint8Array | null;
  paymentLink: string | null;
}

/** So few lines are their own summary. */
const FEW_LINES = 4;
/** These keep a PDF within Lambda's 6 MB reply and API Gateway's 30 seconds. */
const MOST_LINES = 4000;
const MOST_SITES = 8000;

function titleOf({ kind, seller, exemption }: Invoice): string {
  if (kind === 'credit_note') return 'Credit Note';
  return seller.taxNumber && exemption?.kind !== 'out_of_scope' ? 'Tax Invoice' : 'Invoice';
}

function letterheadOf({ invoice, logo }: InvoiceSnapshot): Letterhead {
  const { number, seller, buyer, date, month, corrects, orderReference, currency } = invoice;
  return {
    title: titleOf(invoice),
    reference: number,
    seller,
    buyer,
    buyerLabel: corrects ? 'Credit to' : 'Bill to',
    logo,
    palette: paletteOf(seller.colour),
    facts: [
      { label: 'Issue date', value: dateText(date) },
      { label: 'Invoice date', value: corrects ? dateText(corrects.date) : '' },
      { label: 'Billing month', value: month ? monthText(month) : '' },
      { label: 'Your order', value: orderReference },
      { label: 'Currency', value: currency },
    ],
  };
}

const isPayable = ({ kind, total }: Invoice) => kind === 'invoice' && Number(total) > 0;

function headlineOf(invoice: Invoice): { figure: Fact; aside: Fact } {
  const value = moneyText(invoice.total, invoice.currency);
  if (invoice.corrects) {
    const aside = { label: 'Corrects invoice', value: invoice.corrects.number };
    return { figure: { label: 'Total credited', value }, aside };
  }
  const due = isPayable(invoice) ? dateText(invoice.dueDate) : 'Nothing to pay';
  return { figure: { label: 'Invoice total', value }, aside: { label: 'Payment due', value: due } };
}

function totalsOf({ net, taxes, total, currency }: Invoice): Fact[] {
  return [
    { label: 'Total before tax', value: figureText(net, currency) },
    ...taxes.map(({ rate, base, tax }) => ({
      label: `Tax at ${numberText(rate)}% on ${figureText(base, currency)}`,
      value: figureText(tax, currency),
    })),
    { label: `Total (${currency})`, value: figureText(total, currency) },
  ];
}

function howToPay({ invoice, paymentLink }: InvoiceSnapshot, accent: string): Note[] {
  if (!isPayable(invoice)) return [];
  const quote = `Please quote ${invoice.number} with your payment.`;
  const online = paymentLink && {
    label: 'Pay online',
    text: paymentLink,
    style: { colour: accent, link: paymentLink, size: 8 },
  };
  const text = `${compact(invoice.seller.bankDetails)}\n${quote}`.trim();
  return [{ label: 'How to pay', text }, ...(online ? [online] : [])];
}

function legalNotes({ corrects, exemption, exchangeRates, currency, kind, total }: Invoice) {
  const rates = exchangeRates.map(
    ({ from, rate }) => `1 ${from} = ${numberText(rate)} ${currency}`,
  );
  const isInCredit = kind === 'invoice' && Number(total) < 0;
  return [
    { label: 'Reason for the credit', text: compact(corrects?.reason ?? '') },
    { label: 'In your favour', text: isInCredit ? 'This amount is credited to your account.' : '' },
    { label: exemption ? EXEMPTION_LABELS[exemption.kind] : '', text: exemption?.reason ?? '' },
    { label: 'Exchange rate', text: rates.join('\n') },
  ];
}

function drawDetail(sheet: Sheet, { invoice, lines }: InvoiceSnapshot, tint: string): void {
  const sites = siteCount(lines);
  const isWhole = lines.length <= MOST_LINES;
  if (!isWhole) {
    const count = numberText(lines.length);
    const text = `The ${count} lines are too many to print. We can send them to you as a file.`;
    sheet.keepTogether(30);
    sheet.y = sheet.write(text, BODY, sheet.y, { colour: MUTED });
    if (sites > MOST_SITES) return;
  }
  sheet.newPage();
  drawHeading(sheet, isWhole ? 'Lines by site' : 'Totals by site');
  if (isWhole) drawSites(sheet, invoice, lines, tint);
  else drawSiteTotals(sheet, invoice, lines);
  const net = figureText(invoice.net, invoice.currency);
  drawClosing(sheet, [{ label: `Total before tax (${invoice.currency})`, value: net }], []);
}

export function drawInvoice(snapshot: InvoiceSnapshot, fonts: Fonts): Promise<Buffer> {
  const { invoice, lines } = snapshot;
  const head = letterheadOf(snapshot);
  const { palette } = head;
  const sheet = new Sheet(fonts, {
    title: `${head.title} ${invoice.number}`,
    author: invoice.seller.legalName,
    createdAt: invoice.issuedAt,
  });
  drawLetterhead(sheet, head);
  const { figure, aside } = headlineOf(invoice);
  drawHeadline(sheet, palette, figure, aside);

  const sites = siteCount(lines);
  const hasSummary = sites > 0 && (lines.length > FEW_LINES || sites > 2);
  if (hasSummary) {
    drawHeading(sheet, `Summary of ${numberText(sites)} ${sites === 1 ? 'site' : 'sites'}`);
    drawSummary(sheet, invoice, lines);
  } else if (sites > 0) drawSites(sheet, invoice, lines, palette.tint);
  else drawLines(sheet, invoice, lines);

  const notes = [...howToPay(snapshot, palette.accent), ...legalNotes(invoice)];
  drawClosing(sheet, totalsOf(invoice), notes);
  if (hasSummary) drawDetail(sheet, snapshot, palette.tint);
  return finishPages(sheet, head);
}

import type { Invoice } from '#shared/invoices/invoice';
import type { Palette } from '#shared/organisation/palette';
import { BODY, INK, MUTED, PAGE, type Sheet, type Span, type Style } from './sheet';

/** What the first page of every document opens with. */
export interface Letterhead {
  title: string;
  reference: string;
  seller: Invoice['seller'];
  buyer: Invoice['buyer'];
  buyerLabel: string;
  logo: Uint8Array | null;
  facts: Fact[];
  palette: Palette;
}

export interface Fact {
  label: string;
  value: string;
}

export const LABEL: Style = { size: 7.5, isBold: true, colour: MUTED };
const LOGO_BOX: [number, number] = [170, 48];
const SMALLEST_NAME = 12;
const third = (position: number): Span => ({
  x: BODY.x + position * 176,
  width: position < 2 ? 164 : BODY.width - 352,
});

function drawMasthead(sheet: Sheet, { title, reference, seller, logo, palette }: Letterhead) {
  const left = { x: BODY.x, width: 260 };
  const large: Style = { size: 15, isBold: true, colour: palette.accent };
  const fitted = sheet.fitted(seller.legalName, left, large);
  const name = { ...large, size: Math.max(SMALLEST_NAME, fitted.size ?? 0) };
  const belowMark =
    logo && sheet.drawImage(Buffer.from(logo), BODY.x, PAGE.top, LOGO_BOX)
      ? PAGE.top + LOGO_BOX[1]
      : sheet.write(seller.legalName, left, PAGE.top + 7, name);
  const right = { x: BODY.x + 260, width: BODY.width - 260 };
  let y = sheet.write(title, right, PAGE.top, { size: 21, isBold: true, align: 'right' });
  y = sheet.write(reference, right, y, { size: 10.5, colour: MUTED, align: 'right' });
  sheet.y = Math.max(belowMark, y) + 28;
}

/** Lines beyond the eighth run on, so that no address pushes the totals off the page. */
export function compact(text: string): string {
  const lines = text.split(/[\r\n]+/).filter((line) => line.trim());
  return [...lines.slice(0, 7), lines.slice(7).join(', ')].join('\n').trim();
}

function drawParty(sheet: Sheet, label: string, party: Invoice['buyer'], span: Span): number {
  let y = sheet.write(label, span, sheet.y, LABEL) + 3;
  y = sheet.write(party.legalName, span, y, { isBold: true });
  y = sheet.write(compact(party.address), span, y + 1);
  return sheet.write(party.taxNumber && `Tax number ${party.taxNumber}`, span, y + 3);
}

function drawFacts(sheet: Sheet, facts: Fact[], span: Span): number {
  let y = sheet.write('Details', span, sheet.y, LABEL) + 3;
  const values = { x: span.x + 66, width: span.width - 66 };
  for (const { label, value } of facts.filter((fact) => fact.value)) {
    sheet.write(label, span, y, { colour: MUTED });
    y = sheet.write(value, values, y, { align: 'right' }) + 1.5;
  }
  return y;
}

export function drawLetterhead(sheet: Sheet, head: Letterhead): void {
  drawMasthead(sheet, head);
  const bottoms = [
    drawParty(sheet, head.buyerLabel, head.buyer, third(0)),
    drawParty(sheet, 'From', head.seller, third(1)),
    drawFacts(sheet, head.facts, third(2)),
  ];
  sheet.y = Math.max(...bottoms) + 20;
}

/** The figure that the reader came for, and beside it what to do about it. */
export function drawHeadline(sheet: Sheet, palette: Palette, figure: Fact, aside: Fact): void {
  const { y } = sheet;
  const left = { x: BODY.x + 16, width: 290 };
  const right = { x: BODY.x + 316, width: BODY.width - 332 };
  sheet.pdf.roundedRect(BODY.x, y, BODY.width, 62, 5).fill(palette.tint);
  sheet.write(figure.label, left, y + 12, LABEL);
  const large = { size: 20, isBold: true, colour: palette.accent };
  sheet.write(figure.value, left, y + 23, sheet.fitted(figure.value, left, large));
  sheet.write(aside.label, right, y + 12, { ...LABEL, align: 'right' });
  const medium: Style = { size: 13, isBold: true, align: 'right' };
  sheet.write(aside.value, right, y + 29, sheet.fitted(aside.value, right, medium));
  sheet.y += 62 + 20;
}

export function drawHeading(sheet: Sheet, text: string): void {
  sheet.keepTogether(90);
  sheet.y = sheet.write(text, BODY, sheet.y, { size: 11, isBold: true, colour: INK }) + 3;
}

/** Every page names its document and its place in it, as pages get separated. */
export function finishPages(sheet: Sheet, { seller, title, reference, palette }: Letterhead) {
  const small: Style = { size: 7.5, colour: MUTED };
  const contact = [seller.legalName, seller.supportEmail, seller.supportPhone].filter(Boolean);
  const y = PAGE.bottom + 20;
  return sheet.finish((page, pages) => {
    sheet.rule(0, { x: 0, width: PAGE.width }, palette.brand, 6);
    sheet.rule(y - 7);
    sheet.write(contact.join('  ·  '), { x: BODY.x, width: 290 }, y, small);
    const place = `${title} ${reference}  ·  Page ${page} of ${pages}`;
    const right = { x: BODY.x + 300, width: BODY.width - 300 };
    sheet.write(place, right, y, sheet.fitted(place, right, { ...small, align: 'right' }));
  });
}

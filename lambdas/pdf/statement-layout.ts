import type { Invoice } from '#shared/invoices/invoice';
import { paletteOf } from '#shared/organisation/palette';
import { dateText, figureText, moneyText, periodText } from '#shared/pdf/wording';
import { drawClosing } from './closing';
import {
  compact,
  drawHeading,
  drawHeadline,
  drawLetterhead,
  finishPages,
  LABEL,
  type Letterhead,
} from './letterhead';
import { BODY, Sheet, type Fonts } from './sheet';
import { Table } from './table';

const AGES = [
  ['notDue', 'Not yet due'],
  ['upTo30', '1–30 days late'],
  ['upTo60', '31–60 days late'],
  ['upTo90', '61–90 days late'],
  ['over90', 'Over 90 days late'],
  ['credit', 'Unused credit'],
] as const;

/** A client's account in one currency, from its first entry or `from`, to the end of `to`. */
export interface StatementSnapshot extends Pick<Invoice, 'seller' | 'buyer' | 'currency'> {
  logo: Uint8Array | null;
  from: string | null;
  to: string;
  opening: string;
  rows: { date: string; description: string; amount: string; balance: string }[];
  closing: string;
  /** Null if the account had no entry by then. */
  ageing: Record<(typeof AGES)[number][0] | 'overdue', string> | null;
}

function drawAgeing(sheet: Sheet, { ageing, currency }: StatementSnapshot): void {
  const width = BODY.width / AGES.length;
  AGES.forEach(([age, label], position) => {
    const span = { x: BODY.x + position * width, width: width - 6 };
    const figure = figureText(ageing?.[age] ?? 0, currency);
    sheet.write(label, span, sheet.y, LABEL);
    sheet.write(figure, span, sheet.y + 13, sheet.fitted(figure, span, { size: 10 }));
  });
  sheet.y += 48;
}

function drawEntries(sheet: Sheet, { from, opening, rows, currency }: StatementSnapshot): void {
  const table = new Table(sheet, [
    { heading: 'Date', width: 64 },
    { heading: 'Description' },
    { heading: 'Debit', width: 72, align: 'right' },
    { heading: 'Credit', width: 72, align: 'right' },
    { heading: `Balance (${currency})`, width: 84, align: 'right' },
  ]);
  table.writeHeadings();
  const start = from ? dateText(from) : '';
  table.add({ cells: [start, 'Opening balance', '', '', figureText(opening, currency)] });
  for (const { date, description, amount, balance } of rows) {
    const figure = figureText(amount.replace('-', ''), currency);
    const sides = amount.startsWith('-') ? ['', figure] : [figure, ''];
    const text = description.replace(/\s+/g, ' ');
    table.add({ cells: [dateText(date), text, ...sides, figureText(balance, currency)] });
  }
}

export function drawStatement(statement: StatementSnapshot, fonts: Fonts): Promise<Buffer> {
  const { seller, buyer, logo, currency, from, to, closing, ageing } = statement;
  const head: Letterhead = {
    title: 'Statement of Account',
    reference: from ? periodText(from, to) : `to ${dateText(to)}`,
    seller,
    buyer,
    buyerLabel: 'Account of',
    logo,
    palette: paletteOf(seller.colour),
    facts: [
      { label: 'As of', value: dateText(to) },
      { label: 'Currency', value: currency },
    ],
  };
  const title = `${head.title}, ${buyer.legalName}`;
  const sheet = new Sheet(fonts, { title, author: seller.legalName, createdAt: to });
  drawLetterhead(sheet, head);
  const label = Number(closing) < 0 ? 'Balance in your favour' : 'Balance owed';
  drawHeadline(
    sheet,
    head.palette,
    { label, value: moneyText(closing.replace('-', ''), currency) },
    { label: 'Overdue', value: moneyText(ageing?.overdue ?? 0, currency) },
  );
  drawAgeing(sheet, statement);
  drawHeading(sheet, 'Activity');
  drawEntries(sheet, statement);

  const howToPay = `${compact(seller.bankDetails)}\nPlease quote the numbers of the invoices that you pay.`;
  drawClosing(
    sheet,
    [{ label: `Closing balance (${currency})`, value: figureText(closing, currency) }],
    Number(closing) > 0 ? [{ label: 'How to pay', text: howToPay.trim() }] : [],
  );
  return finishPages(sheet, head);
}

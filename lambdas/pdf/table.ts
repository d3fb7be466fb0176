import { BODY, INK, MUTED, type Sheet, type Span, type Style } from './sheet';

export interface Column {
  heading: string;
  /** The one column without a width takes the rest, and wraps. */
  width?: number;
  align?: 'right';
}

export interface Row {
  cells: string[];
  /** In small print: beside the text that wraps if it fits there, and else under the row. */
  detail?: string;
  isBold?: boolean;
}

const GUTTER = 8;
const PADDING = 4.5;
const LAST_COLUMN = 90;
/** Lowers small print onto the line that the text beside it stands on. */
const TO_BASELINE = 1.6;
const HEADING_HEIGHT = 18;
const SMALL: Style = { size: 7.5, colour: MUTED };

/** Rows that run over pages, with the headings repeated on each. No row is split. */
export class Table {
  private readonly columns: (Column & { span: Span })[];
  private readonly wide: { position: number; span: Span };
  /** Draws what follows the headings on a new page, such as the site that goes on there. */
  onContinued: (() => void) | null = null;

  constructor(
    private readonly sheet: Sheet,
    columns: Column[],
  ) {
    const rest = columns.reduce((left, { width = 0 }) => left - width, BODY.width);
    let x = BODY.x;
    this.columns = columns.map((column) => {
      const width = column.width ?? rest;
      const span = { x: column.align ? x + GUTTER : x, width: width - GUTTER };
      x += width;
      return { ...column, span };
    });
    const position = columns.findIndex((column) => column.width === undefined);
    this.wide = { position, span: this.columns[position]?.span ?? BODY };
  }

  writeHeadings(): void {
    const { sheet } = this;
    sheet.keepTogether(3 * HEADING_HEIGHT);
    for (const { heading, span, align } of this.columns) {
      sheet.write(heading, span, sheet.y + 3, { ...SMALL, isBold: true, align });
    }
    sheet.y += HEADING_HEIGHT;
    sheet.rule(sheet.y - 0.75, BODY, INK, 0.75);
  }

  private placeDetail({ cells, detail = '', isBold }: Row): { span: Span; isBeside: boolean } {
    const { position, span } = this.wide;
    const text = cells[position] ?? '';
    const taken = this.sheet.widthOf(text, { isBold }) + GUTTER;
    const isBeside =
      !text.includes('\n') && taken + this.sheet.widthOf(detail, SMALL) + 1 < span.width;
    if (isBeside) return { isBeside, span: { x: span.x + taken, width: span.width - taken } };
    return { isBeside, span: { x: span.x, width: BODY.x + BODY.width - span.x - LAST_COLUMN } };
  }

  heightOf(row: Row): number {
    const { cells, detail = '', isBold } = row;
    const text = this.sheet.heightOf(cells[this.wide.position] || ' ', this.wide.span, { isBold });
    const { span, isBeside } = this.placeDetail(row);
    return text + (isBeside ? 0 : this.sheet.heightOf(detail, span, SMALL)) + 2 * PADDING;
  }

  keepTogether(height: number): void {
    if (this.sheet.fits(height)) return;
    this.sheet.newPage();
    this.writeHeadings();
    this.onContinued?.();
  }

  add(row: Row, fill?: string): void {
    const { sheet } = this;
    const height = this.heightOf(row);
    this.keepTogether(height);
    if (fill) sheet.pdf.rect(BODY.x - 6, sheet.y, BODY.width + 12, height).fill(fill);
    const top = sheet.y + PADDING;
    this.columns.forEach(({ span, align }, position) => {
      const text = row.cells[position] ?? '';
      const style = { align, isBold: row.isBold };
      if (position !== this.wide.position) {
        sheet.write(text, span, top, sheet.fitted(text, span, style));
        return;
      }
      const below = sheet.write(text, span, top, style);
      const place = this.placeDetail(row);
      sheet.write(row.detail ?? '', place.span, place.isBeside ? top + TO_BASELINE : below, SMALL);
    });
    sheet.y += height;
    if (!fill) sheet.rule(sheet.y - 0.5);
  }
}

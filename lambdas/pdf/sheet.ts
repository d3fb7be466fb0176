import { buffer } from 'node:stream/consumers';
import PDFDocument from 'pdfkit';

export type Fonts = Record<'regular' | 'bold', Buffer>;

export interface Style {
  size?: number;
  isBold?: boolean;
  colour?: string;
  align?: 'left' | 'right';
  link?: string;
}

/** A place across the page, in points. */
export interface Span {
  x: number;
  width: number;
}

export const INK = '#111827';
export const MUTED = '#5b6472';
export const HAIRLINE = '#dfe3e8';

/** A4. The margins leave it whole on US Letter too. */
export const PAGE = { width: 595.28, height: 841.89, top: 52, bottom: 768 };
export const BODY: Span = { x: 48, width: PAGE.width - 96 };

const BODY_SIZE = 9;
/** Noto Sans's own line height. */
const LEADING = 1.362;

/** Composed, so that accents sit as the font's designer drew them, and without control codes. */
function printable(text: string): string {
  return text
    .normalize('NFC')
    .replace(/\r\n?/g, '\n')
    .replaceAll('\t', ' ')
    .replace(/(?!\n)[\p{Cc}\p{Cf}]/gu, '');
}

/** The pages of one document, and the height `y` that has been reached on the last. */
export class Sheet {
  readonly pdf: PDFKit.PDFDocument;
  y = PAGE.top;

  /** Given the same content, the bytes are the same: the file's id derives from `info` alone. */
  constructor(fonts: Fonts, info: { title: string; author: string; createdAt: string }) {
    this.pdf = new PDFDocument({
      size: [PAGE.width, PAGE.height],
      margin: 0,
      bufferPages: true,
      // Without a font of its own, pdfkit would look for Helvetica's file, which is not bundled.
      font: '',
      lang: 'en',
      displayTitle: true,
      info: { Title: info.title, Author: info.author, CreationDate: new Date(info.createdAt) },
    });
    this.pdf.registerFont('regular', fonts.regular).registerFont('bold', fonts.bold);
  }

  private use({ size = BODY_SIZE, isBold }: Style): PDFKit.PDFDocument {
    return this.pdf.font(isBold ? 'bold' : 'regular').fontSize(size);
  }

  widthOf(text: string, style: Style = {}): number {
    return this.use(style).widthOfString(printable(text));
  }

  heightOf(text: string, { width }: Span, style: Style = {}): number {
    if (!text) return 0;
    const isOneLine = !text.includes('\n') && this.widthOf(text, style) < width;
    if (isOneLine) return (style.size ?? BODY_SIZE) * LEADING;
    return this.use(style).heightOfString(printable(text), { width });
  }

  /** Wraps within the span, and gives the height below the text. */
  write(text: string, { x, width }: Span, y: number, style: Style = {}): number {
    if (!text) return y;
    const { colour = INK, align, link } = style;
    // With a height, pdfkit adds no page of its own.
    const options = { width, height: PAGE.height - y, align, link };
    return this.use(style).fillColor(colour).text(printable(text), x, y, options).y;
  }

  /** The style, made smaller if the text would not fit one line. A figure must never wrap. */
  fitted(text: string, { width }: Span, style: Style): Style {
    const scale = Math.min(1, (width - 1) / this.widthOf(text, style));
    return { ...style, size: (style.size ?? BODY_SIZE) * scale };
  }

  /** False for a damaged image, which must not keep an issued invoice from its client. */
  drawImage(image: Buffer, x: number, y: number, fit: [number, number]): boolean {
    try {
      // Tried on a scratch document, because one in which an image has failed never ends.
      new PDFDocument({ font: '' }).image(image);
    } catch {
      return false;
    }
    this.pdf.image(image, x, y, { fit, valign: 'center' });
    return true;
  }

  rule(y: number, { x, width }: Span = BODY, colour = HAIRLINE, thickness = 0.5): void {
    this.pdf.rect(x, y, width, thickness).fill(colour);
  }

  fits(height: number): boolean {
    return this.y + height <= PAGE.bottom;
  }

  newPage(): void {
    this.pdf.addPage();
    this.y = PAGE.top;
  }

  /** Goes on to a new page unless this one has that much room left. */
  keepTogether(height: number): void {
    if (!this.fits(height)) this.newPage();
  }

  /** `decorate` draws on each page, once their number is known. */
  finish(decorate: (page: number, pages: number) => void): Promise<Buffer> {
    const { count } = this.pdf.bufferedPageRange();
    for (let page = 0; page < count; page++) {
      this.pdf.switchToPage(page);
      decorate(page + 1, count);
    }
    this.pdf.end();
    return buffer(this.pdf);
  }
}

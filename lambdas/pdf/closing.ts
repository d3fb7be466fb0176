import { LABEL, type Fact } from './letterhead';
import { BODY, INK, MUTED, type Sheet, type Span, type Style } from './sheet';

export interface Note {
  label: string;
  text: string;
  style?: Style;
}

const NOTES: Span = { x: BODY.x, width: 245 };
const TOTALS: Span = { x: BODY.x + 275, width: BODY.width - 275 };
const TOTAL_HEIGHT = 18;
const NOTE_GAP = 10;

/** The last of them is the grand total. */
function drawTotals(sheet: Sheet, totals: Fact[]): void {
  const half = TOTALS.width / 2;
  const labels = { x: TOTALS.x, width: half + 20 };
  const values = { x: TOTALS.x + half + 20, width: half - 20 };
  totals.forEach(({ label, value }, position) => {
    const isLast = position === totals.length - 1;
    sheet.keepTogether(TOTAL_HEIGHT + 7);
    if (isLast && position > 0) {
      sheet.rule(sheet.y + 1, TOTALS, INK, 0.75);
      sheet.y += 7;
    }
    const style: Style = isLast ? { size: 11, isBold: true } : {};
    const colour = isLast ? INK : MUTED;
    sheet.write(label, labels, sheet.y, sheet.fitted(label, labels, { ...style, colour }));
    sheet.write(value, values, sheet.y, sheet.fitted(value, values, { ...style, align: 'right' }));
    sheet.y += TOTAL_HEIGHT;
  });
}

function heightOfNote(sheet: Sheet, { label, text, style }: Note): number {
  return sheet.heightOf(label, NOTES, LABEL) + sheet.heightOf(text, NOTES, style) + NOTE_GAP;
}

/** Totals on the right, and on the left how to pay and what the law wants said. */
export function drawClosing(sheet: Sheet, totals: Fact[], allNotes: Note[]): void {
  const notes = allNotes.filter((note) => note.text);
  const notesHeight = notes.reduce((sum, note) => sum + heightOfNote(sheet, note), 0);
  sheet.y += 12;
  sheet.keepTogether(Math.max(notesHeight, totals.length * TOTAL_HEIGHT + 14));
  let y = sheet.y + 1;
  for (const { label, text, style } of notes) {
    y = sheet.write(label, NOTES, y, LABEL) + 2;
    y = sheet.write(text, NOTES, y, style) + NOTE_GAP - 2;
  }
  const page = sheet.pdf.page;
  drawTotals(sheet, totals);
  if (sheet.pdf.page === page) sheet.y = Math.max(sheet.y, y);
  sheet.y += 14;
}

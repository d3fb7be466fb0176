import { fold } from '#shared/api/search';
import { UnreadableFile } from './limits';

export interface TableRow {
  /** As a spreadsheet numbers it. */
  rowNumber: number;
  cells: string[];
}

export interface Table {
  headings: string[];
  /** Those below the header that hold anything. */
  rows: TableRow[];
  /** Null for a workbook. */
  delimiter: string | null;
  /** A workbook's other sheets that hold anything. */
  ignoredSheets: string[];
}

/** A heading without case, accents, spaces, punctuation or a remark in brackets. */
export function headingKey(heading: string): string {
  return fold(heading.replace(/\([^()]*\)$/, '')).replace(/[^\p{L}\d]/gu, '');
}

/** Also undoes what keeps a cell from being a formula, in our exports and in Excel's. */
function cleanCell(cell: string): string {
  return cell
    .replace(/[\u200b\u2060\ufeff\u200e\u200f\u202a-\u202e]/g, '')
    .replace(/\u00a0/g, ' ')
    .trim()
    .replace(/^'(?=[=+\-@]|\d+$)/, '')
    .replace(/^="(.*)"$/, '$1');
}

/** Null if the row is empty. Empty cells at its end are kept, as they tell a header's width. */
export function toRow(cells: string[], rowNumber: number): TableRow | null {
  const cleaned = cells.map((cell) => cell && cleanCell(cell));
  return cleaned.some(Boolean) ? { rowNumber, cells: cleaned } : null;
}

/** The row with the most known headings. Of equals, the fullest, and then the first. */
export function likeliestHeader<Row extends TableRow>(rows: Row[], known: string[]) {
  const scored = rows.map((row) => {
    const filled = row.cells.filter(Boolean);
    const matches = filled.filter((cell) => known.includes(headingKey(cell)));
    return { row, matches: matches.length, filled: filled.length };
  });
  const [best] = scored.sort((a, b) => b.matches - a.matches || b.filled - a.filled);
  if (!best) throw new UnreadableFile('The file is empty.');
  return best.row;
}

/** Leaves out repeats of the header, which joined files and printed pages have. */
export function rowsBelow(header: TableRow, rows: TableRow[]): TableRow[] {
  const keys = header.cells.map(headingKey);
  const isHeader = ({ cells }: TableRow) =>
    keys.every((key, at) => key === headingKey(cells[at] ?? ''));
  return rows.filter((row) => row.rowNumber > header.rowNumber && !isHeader(row));
}

/** Where each field is. Of a field's heading keys, an earlier one wins over a later one. */
export function findColumns<Field>(headings: string[], wanted: [Field, string[]][]) {
  const keys = headings.map(headingKey);
  const columns = new Map<Field, number>();
  for (const [field, names] of wanted) {
    const name = names.find((each) => keys.includes(each));
    if (!name) continue;
    const at = keys.indexOf(name);
    if (keys.lastIndexOf(name) !== at) {
      throw new UnreadableFile(`Two columns are headed "${headings[at]}". Remove one.`);
    }
    columns.set(field, at);
  }
  return columns;
}

/** Why the row's cells cannot be trusted to lie under their headings, if so. */
export function misalignment({ headings, delimiter }: Table, { cells }: TableRow): string | null {
  if (delimiter === null || !cells.slice(headings.length).some(Boolean)) return null;
  return `It has more cells than the header. Put quotes round a value that holds "${delimiter}".`;
}

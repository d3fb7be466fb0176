import Papa from 'papaparse';
import { decodeText } from './decode-text';
import { HEADER_SEARCH_ROWS, MAX_ROWS, tooManyRows, UnreadableFile } from './limits';
import { likeliestHeader, rowsBelow, toRow, type Table, type TableRow } from './table';

const DELIMITERS = [',', ';', '\t', '|'];
const HEADER_SEARCH_CHARACTERS = 200_000;
const OVERLONG_LINE = /(?:^|\n)[^\n]{100000}/;
/** Empty rows included. No spreadsheet has more. */
const MAX_SHEET_ROWS = 1_048_576;

/** A spreadsheet can save a million empty rows below its data. */
function withoutEmptyEnd(text: string): string {
  const filler = new Set([...DELIMITERS, ' ', '\n']);
  let last = text.length - 1;
  while (filler.has(text.charAt(last))) last--;
  const lineEnd = text.indexOf('\n', last);
  return lineEnd < 0 ? text : text.slice(0, lineEnd);
}

function findHeader(text: string, known: string[]) {
  const start = text.slice(0, HEADER_SEARCH_CHARACTERS);
  const candidates = DELIMITERS.flatMap((delimiter) =>
    Papa.parse<string[]>(start, { delimiter, newline: '\n' })
      .data.flatMap((cells, position) => toRow(cells, position + 1) ?? [])
      .slice(0, HEADER_SEARCH_ROWS)
      .map((row) => ({ ...row, delimiter })),
  );
  return likeliestHeader(candidates, known);
}

function parseRows(text: string, delimiter: string): TableRow[] {
  const rows: TableRow[] = [];
  let rowNumber = 0;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    // The fast mode splits the whole text first, and so cannot stop at a limit.
    fastMode: false,
    step({ data, errors }) {
      rowNumber++;
      if (errors.length > 0) {
        throw new UnreadableFile(
          `Row ${rowNumber} has a quotation mark that is not closed or not doubled.`,
        );
      }
      const row = toRow(data, rowNumber);
      if (row) rows.push(row);
      if (rows.length > MAX_ROWS + HEADER_SEARCH_ROWS || rowNumber > MAX_SHEET_ROWS) {
        throw tooManyRows();
      }
    },
  });
  return rows;
}

export function readCsv(bytes: Uint8Array, known: string[]): Table {
  const whole = decodeText(bytes)
    // Control characters are invisible, and would make two names of one.
    .replace(/[^\P{Cc}\t\r\n]/gu, '')
    .replace(/\r\r?\n|\r/g, '\n')
    // A table copied from a chat comes between code fences.
    .replace(/^```\w*$/gm, '');
  if (OVERLONG_LINE.test(whole)) {
    throw new UnreadableFile('A row has 100,000 characters or more. Remove its unused columns.');
  }
  const text = withoutEmptyEnd(whole);
  const { delimiter, ...header } = findHeader(text, known);
  const rows = rowsBelow(header, parseRows(text, delimiter));
  return { headings: header.cells, rows, delimiter, ignoredSheets: [] };
}

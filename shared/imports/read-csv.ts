import Papa from 'papaparse';
import { fold } from '#shared/api/search';
import { normaliseLineNumber } from '#shared/fleet/ids';
import type { ImportRow } from './contracts';
import { decodeText, UnreadableFile } from './decode-text';
import { readDate, type DateOrder } from './read-date';

const MAX_BYTES = 10 * 1024 * 1024;
const MAX_ROWS = 50_000;
const MAX_CELL = 2000;
/** How far down the header may be, below a title or notes. */
const HEADER_SEARCH_ROWS = 30;

type Field = keyof ImportRow;

/** Headers without case, accents, spaces or punctuation. An earlier name wins over a later one. */
const HEADERS: [Field, string[]][] = [
  ['name', ['clientname', 'client', 'customername', 'customer', 'company', 'name']],
  ['contactEmail', ['contactemail', 'email', 'emailaddress']],
  ['contactPhone', ['contactphone', 'phone', 'phonenumber', 'telephone']],
  ['notes', ['notes', 'note', 'comments']],
  [
    'serviceLineNumber',
    ['servicelinenumber', 'servicelineno', 'linenumber', 'serviceline', 'line'],
  ],
  ['effectiveDate', ['effectivedate', 'effectivefrom', 'effective', 'assignedfrom', 'from']],
];

export interface FileRow {
  /** As a spreadsheet numbers it. */
  rowNumber: number;
  row: ImportRow;
  error: string | null;
}

export function checkFileSize(bytes: number): void {
  if (bytes > MAX_BYTES) throw new UnreadableFile('The file is larger than 10 MB. Split it.');
}

const headerKey = (cell: string) => fold(cell).replace(/[^a-z]/g, '');

function columnsOf(cells: string[]): Map<Field, number> {
  const keys = cells.map(headerKey);
  return new Map(
    HEADERS.flatMap(([field, names]) => {
      const name = names.find((each) => keys.includes(each));
      return name ? [[field, keys.indexOf(name)] as const] : [];
    }),
  );
}

/** The row and delimiter that give the most known columns. */
function findHeader(text: string) {
  const candidates = [',', ';', '\t', '|'].flatMap((delimiter) =>
    Papa.parse<string[]>(text, { delimiter, newline: '\n', preview: HEADER_SEARCH_ROWS }).data.map(
      (cells, position) => ({ delimiter, position, cells, columns: columnsOf(cells) }),
    ),
  );
  const [best] = candidates
    .filter(({ columns }) => columns.has('name'))
    .sort((a, b) => b.columns.size - a.columns.size || b.cells.length - a.cells.length);
  if (!best)
    throw new UnreadableFile('No header row was found. One column must be headed "Client Name".');
  const keys = best.cells.map(headerKey);
  const twice = [...best.columns.values()].find((at) => keys.lastIndexOf(keys[at] ?? '') !== at);
  if (twice !== undefined) {
    throw new UnreadableFile(`Two columns are headed "${best.cells[twice]}". Remove one.`);
  }
  return best;
}

/** Also undoes what keeps a cell from being a formula, in our exports and in Excel's. */
function cleanCell(cell = ''): string {
  const text = cell
    .replace(/[\u200b\ufeff]/g, '')
    .replace(/\u00a0/g, ' ')
    .trim();
  return text.replace(/^'(?=[=+\-@])/, '').replace(/^="(.*)"$/, '$1');
}

function toFileRow(
  cells: string[],
  header: ReturnType<typeof findHeader>,
  order: DateOrder | null,
) {
  const value = (field: Field) => cleanCell(cells[header.columns.get(field) ?? -1]);
  const date = value('effectiveDate') ? readDate(value('effectiveDate'), order) : { date: '' };
  const row = {
    name: value('name'),
    contactEmail: value('contactEmail'),
    contactPhone: value('contactPhone'),
    notes: value('notes'),
    serviceLineNumber: normaliseLineNumber(value('serviceLineNumber')),
    effectiveDate: 'date' in date ? date.date : '',
  };
  let error = 'error' in date ? date.error : null;
  if (Object.values(row).some((text) => text.length > MAX_CELL)) {
    error = `A cell is longer than ${MAX_CELL} characters.`;
  }
  if (cells.slice(header.cells.length).some(cleanCell)) {
    error = `It has more cells than the header. Put quotes round a value that holds "${header.delimiter}".`;
  }
  return { row, error };
}

/** Reads a client import as people save it, or throws `UnreadableFile`. */
export function readImportFile(bytes: Uint8Array, order: DateOrder | null = null) {
  checkFileSize(bytes.length);
  const text = decodeText(bytes)
    .replace(/\r\n?/g, '\n')
    // Control characters are invisible, and would make a twin of a client.
    .replace(/[^\P{Cc}\t\n]/gu, '');
  const header = findHeader(text);
  const { data, errors } = Papa.parse<string[]>(text, {
    delimiter: header.delimiter,
    newline: '\n',
  });
  const [quoting] = errors;
  if (quoting) {
    throw new UnreadableFile(
      `Row ${(quoting.row ?? 0) + 1} has a quotation mark that is not closed or not doubled.`,
    );
  }

  const headerText = header.cells.map(headerKey).join();
  const records = data
    .map((cells, position) => ({ cells, rowNumber: position + 1 }))
    .slice(header.position + 1)
    .filter(({ cells }) => cells.some(cleanCell) && cells.map(headerKey).join() !== headerText);
  if (records.length === 0) throw new UnreadableFile('The file has no rows below its header.');
  if (records.length > MAX_ROWS)
    throw new UnreadableFile('The file has more than 50,000 rows. Split it.');

  const firstUse = new Map<string, number>();
  const rows = records.map(({ cells, rowNumber }): FileRow => {
    const { row, error } = toFileRow(cells, header, order);
    const earlier = firstUse.get(row.serviceLineNumber);
    if (row.serviceLineNumber && !earlier) firstUse.set(row.serviceLineNumber, rowNumber);
    return { rowNumber, row, error: earlier ? `Row ${earlier} has the same service line.` : error };
  });
  const used = [...header.columns.values()];
  const ignoredColumns = header.cells.filter((cell, at) => cell.trim() && !used.includes(at));
  return { rows, ignoredColumns };
}

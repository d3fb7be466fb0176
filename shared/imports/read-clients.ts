import { comparableName } from '#shared/clients/names';
import { UnreadableFile } from '#shared/files/limits';
import { dateReader, type DateOrder, type DateReading } from '#shared/files/read-dates';
import { findColumns, misalignment, type Table } from '#shared/files/table';
import { normaliseLineNumber } from '#shared/fleet/ids';
import { cleanContacts } from './clean-contacts';
import { readSetup, type ClientSetup, type SetupField } from './client-setup';
import { CLIENT_DETAILS, type ImportRow } from './contracts';
import { priceReader } from './read-prices';

const MAX_CELL = 2000;
const FORMULA_ERROR = /^#(N\/A|NAME\?|(REF|VALUE|NUM|NULL|DIV\/0|SPILL)!)$/;

export type Field = keyof ImportRow | SetupField;

/** The user's choice of column for a field, by position. -1 is none. */
export type Mapping = ReadonlyMap<Field, number>;

const COLUMNS: [Field, string[]][] = [
  ['name', ['clientname', 'client', 'customername', 'customer', 'companyname', 'company', 'name']],
  ['contactEmail', ['contactemail', 'email', 'emailaddress']],
  ['contactPhone', ['contactphone', 'phone', 'phonenumber', 'telephone', 'tel', 'mobile']],
  ['notes', ['notes', 'note', 'comments']],
  [
    'serviceLineNumber',
    ['servicelinenumber', 'servicelineno', 'linenumber', 'serviceline', 'line'],
  ],
  ['effectiveDate', ['effectivedate', 'effectivefrom', 'effective', 'assignedfrom', 'from']],
  ['kitId', ['kitid', 'kit', 'kitserial', 'kitserialnumber', 'terminalid']],
  ['tags', ['tags', 'tag']],
  ['monthlyPrice', ['monthlyprice', 'monthlyfee']],
  ['priceCurrency', ['pricecurrency']],
  ['priceName', ['pricename']],
  ['legalName', ['legalname']],
  ['billingAddress', ['billingaddress']],
  ['taxNumber', ['taxnumber', 'vatnumber']],
  ['currency', ['billingcurrency']],
  ['taxRate', ['taxrate', 'vatrate']],
  ['termsDays', ['paymentterms', 'termsdays']],
  ['billingEmails', ['billingemails', 'billingemail']],
  ['users', ['userstoinvite', 'invite']],
];

export const CLIENT_HEADINGS = COLUMNS.flatMap(([, headings]) => headings);

export interface FileRow {
  /** As a spreadsheet numbers it. */
  rowNumber: number;
  row: ImportRow;
  error: string | null;
  warnings: string[];
  setup?: ClientSetup;
}

function cellProblem(row: ImportRow): string | null {
  if (Object.values(row).some((text) => text.length > MAX_CELL)) {
    return `A cell is longer than ${MAX_CELL} characters.`;
  }
  return FORMULA_ERROR.test(row.name) ? `The name is a spreadsheet's error, ${row.name}.` : null;
}

function readRows(table: Table, columns: Map<Field, number>): FileRow[] {
  const cellOf = ({ cells }: Table['rows'][number], field: Field) =>
    cells[columns.get(field) ?? -1] ?? '';
  const readPrice = priceReader(table.rows.map((each) => cellOf(each, 'monthlyPrice')));
  const billingCurrencies = new Map<string, string>();
  for (const each of table.rows.toReversed().filter((row) => cellOf(row, 'currency'))) {
    billingCurrencies.set(comparableName(cellOf(each, 'name')), cellOf(each, 'currency'));
  }
  return table.rows.map((tableRow) => {
    const value = (field: Field) => cellOf(tableRow, field);
    const row: ImportRow = {
      name: value('name'),
      contactEmail: value('contactEmail'),
      contactPhone: value('contactPhone'),
      notes: value('notes'),
      serviceLineNumber: normaliseLineNumber(value('serviceLineNumber')),
      effectiveDate: value('effectiveDate'),
      ...(value('kitId') && { kitId: value('kitId') }),
      ...(value('tags') && { tags: value('tags') }),
      ...(value('priceCurrency') && { priceCurrency: value('priceCurrency') }),
      ...(value('priceName') && { priceName: value('priceName') }),
    };
    const billedIn = billingCurrencies.get(comparableName(row.name)) ?? '';
    const priced = value('monthlyPrice') ? readPrice(row, value('monthlyPrice'), billedIn) : null;
    Object.assign(row, priced?.price);
    const { setup, error: setupError } = readSetup(value);
    const error = misalignment(table, tableRow) ?? cellProblem(row) ?? priced?.error ?? setupError;
    const cleaned = error ? { row, warnings: [] } : cleanContacts(row);
    return { rowNumber: tableRow.rowNumber, ...cleaned, error, setup };
  });
}

/** Every row of a client gets the first value of each detail, as any of them may create it. */
function shareDetails(rows: FileRow[]): void {
  const clients = rows.map((fileRow) => ({ fileRow, name: comparableName(fileRow.row.name) }));
  for (const { field, label } of CLIENT_DETAILS) {
    const firstGiven = new Map<string, FileRow>();
    for (const { fileRow, name } of clients) {
      if (name && fileRow.row[field] && !firstGiven.has(name)) firstGiven.set(name, fileRow);
    }
    for (const { fileRow, name } of clients) {
      const first = firstGiven.get(name);
      if (!first) continue;
      const own = fileRow.row[field];
      if (own && own !== first.row[field]) {
        fileRow.warnings.push(`${label} "${own}" is not used: row ${first.rowNumber} has another.`);
      }
      fileRow.row[field] = first.row[field];
    }
  }
}

function setDate(fileRow: FileRow, reading: DateReading): void {
  if ('error' in reading) fileRow.error = reading.error;
  else fileRow.row.effectiveDate = reading.at?.replace('T00:00:00.000Z', '') ?? reading.day;
}

function refuseRepeatedLines(rows: FileRow[]): void {
  const firstUse = new Map<string, number>();
  for (const fileRow of rows.filter(({ row }) => row.serviceLineNumber)) {
    const earlier = firstUse.get(fileRow.row.serviceLineNumber);
    if (earlier) fileRow.error = `Row ${earlier} has the same service line.`;
    else firstUse.set(fileRow.row.serviceLineNumber, fileRow.rowNumber);
  }
}

/** A column that the user has chosen for one field is not also guessed for another. */
export function clientColumns({ headings }: Table, mapping: Mapping): Map<Field, number> {
  const chosen = [...mapping.values()];
  const guessed = findColumns(
    headings.map((heading, at) => (chosen.includes(at) ? '' : heading)),
    COLUMNS.filter(([field]) => !mapping.has(field)),
  );
  return new Map([...guessed, ...mapping].filter(([, at]) => at >= 0));
}

/** The rows of a client import, or throws `UnreadableFile`. */
export function readClients(
  table: Table,
  order: DateOrder | null = null,
  mapping: Mapping = new Map(),
) {
  const columns = clientColumns(table, mapping);
  if (!columns.has('name')) {
    throw new UnreadableFile('No header row was found. One column must be headed "Client Name".');
  }
  if (table.rows.length === 0) throw new UnreadableFile('The file has no rows below its header.');

  const rows = readRows(table, columns);
  const readable = rows.filter(({ error }) => error === null);
  shareDetails(readable);
  const dated = readable.filter(({ row }) => row.effectiveDate);
  const dates = dateReader(
    dated.map(({ row }) => row.effectiveDate),
    order,
  );
  for (const fileRow of dated) setDate(fileRow, dates.read(fileRow.row.effectiveDate));
  refuseRepeatedLines(rows);

  const used = [...columns.values()];
  const ignoredColumns = table.headings.filter((heading, at) => heading && !used.includes(at));
  return { rows, ignoredColumns, dateOrder: dates.order };
}

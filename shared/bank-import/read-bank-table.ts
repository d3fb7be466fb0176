import { UnreadableFile } from '#shared/files/limits';
import { dateReader } from '#shared/files/read-dates';
import { headingKey, misalignment, type Table, type TableRow } from '#shared/files/table';
import { amountReader } from '#shared/money/read-amount';
import type { Mapping } from './contracts';
import { outcomeOf, readingOf, type BankReading, type Outcome } from './reading';

const CREDIT = ['c', 'cr', 'crdt', 'credit', 'credito', 'in', 'deposit', 'h', 'haben', 'bij'];
const DEBIT = ['d', 'dr', 'dbit', 'debit', 'debito', 'out', 'withdrawal', 's', 'soll', 'af'];
/** Some banks write the direction after the amount. */
const MARKED_AMOUNT = /^(.*\d)\s*(cr|dr)\.?$/i;
const NO_AMOUNT = /^\p{Pd}?$/u;

const cellOf = ({ cells }: TableRow, column: number | null) =>
  column === null ? '' : (cells[column] ?? '');

function amountCell(row: TableRow, mapping: Mapping) {
  const cell = cellOf(row, mapping.amount);
  const [, written = cell, mark = cellOf(row, mapping.direction)] = MARKED_AMOUNT.exec(cell) ?? [];
  return { written, mark };
}

/** Without a header, the first payment would be taken for one and never booked. */
export function requireHeader({ headings }: Table): void {
  const isDate = (cell: string) => !('error' in dateReader([], 'day-first').read(cell));
  const isUsDate = (cell: string) => !('error' in dateReader([], 'month-first').read(cell));
  if (headings.some((cell) => isDate(cell) || isUsDate(cell))) {
    throw new UnreadableFile('The file has no header. Add a first row that names its columns.');
  }
}

/** Also gives the date order and decimal mark that were used, so that they can be remembered. */
export function readBankTable(
  table: Table,
  mapping: Mapping,
): BankReading & Pick<Mapping, 'dateOrder' | 'decimalMark'> {
  const dates = dateReader(
    table.rows.map((row) => cellOf(row, mapping.date)),
    mapping.dateOrder,
  );
  // A workbook's numbers have a point, whatever the same bank's CSV files have.
  const chosenMark = table.delimiter === null ? null : mapping.decimalMark;
  const written = table.rows.map((row) => amountCell(row, mapping).written);
  const amounts = amountReader(
    written,
    amountReader(written, chosenMark).mark ?? mapping.decimalMark,
  );

  const readRow = (row: TableRow): Outcome => {
    const place = `Row ${row.rowNumber}`;
    const problem = (message: string) => ({ problem: `${place}: ${message}` });
    const misaligned = misalignment(table, row);
    if (misaligned) return problem(misaligned);

    const { written, mark } = amountCell(row, mapping);
    if (NO_AMOUNT.test(written) || DEBIT.includes(headingKey(mark))) return 'outgoing';
    if (mapping.direction !== null && !CREDIT.includes(headingKey(mark))) {
      return problem(`"${mark}" says neither credit nor debit.`);
    }
    const amount = amounts.read(written);
    if ('error' in amount) {
      return problem(amount.error + (amount.choices.length > 0 ? ' Choose the decimal mark.' : ''));
    }
    const date = dates.read(cellOf(row, mapping.date));
    if ('error' in date) return problem(date.error);

    return outcomeOf(place, {
      date: date.day,
      amount: amount.amount,
      currency: cellOf(row, mapping.currency) || mapping.fileCurrency,
      text: mapping.text.map((column) => cellOf(row, column)).join(' '),
      bankId: cellOf(row, mapping.bankId) || undefined,
    });
  };
  const reading = readingOf(table.rows.map(readRow));
  return { ...reading, dateOrder: dates.order, decimalMark: amounts.mark };
}

import { checkFileSize, MAX_ROWS, tooManyRows, UnreadableFile } from './limits';
import { readCsv } from './read-csv';
import { readXlsx } from './read-xlsx';
import type { Table } from './table';

const ZIP = [0x50, 0x4b, 0x03, 0x04];
const OLD_OR_LOCKED_WORKBOOK = [0xd0, 0xcf, 0x11, 0xe0];

/**
 * Reads a CSV or .xlsx file as people save it, or throws `UnreadableFile`. `known` holds the
 * `headingKey`s that tell the header from a title. A page calls `readTableFile` instead.
 */
export async function readTable(bytes: Uint8Array, known: string[]): Promise<Table> {
  checkFileSize(bytes.length);
  const startsWith = (signature: number[]) => signature.every((byte, at) => bytes[at] === byte);
  if (startsWith(OLD_OR_LOCKED_WORKBOOK)) {
    throw new UnreadableFile(
      'This is an .xls workbook, or it has a password. Save it as CSV or .xlsx, without one.',
    );
  }
  const table = startsWith(ZIP) ? await readXlsx(bytes, known) : readCsv(bytes, known);
  if (table.rows.length > MAX_ROWS) throw tooManyRows();
  return table;
}

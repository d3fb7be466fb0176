import { unzipSync, zipSync } from 'fflate';
import readWorkbook from 'read-excel-file/universal';
import { HEADER_SEARCH_ROWS, UnreadableFile } from './limits';
import { likeliestHeader, rowsBelow, toRow, type Table } from './table';

const MAX_UNPACKED_BYTES = 100 * 1024 * 1024;
/** Excel keeps this many digits. Any more are the noise of binary fractions. */
const EXCEL_DIGITS = 15;

/**
 * The workbook's XML in a zip without compression. The reader would unpack any size, and in workers
 * made from text, which the content security policy forbids.
 */
function unpack(bytes: Uint8Array): ArrayBuffer {
  let total = 0;
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!/\.(xml|rels)$/.test(name)) return false;
      total += originalSize;
      if (total <= MAX_UNPACKED_BYTES) return true;
      throw new UnreadableFile('The workbook unpacks to more than 100 MB. Save the sheet as CSV.');
    },
  });
  return new Uint8Array(zipSync(parts, { level: 0 })).buffer;
}

async function readSheets(bytes: Uint8Array) {
  try {
    return await readWorkbook(unpack(bytes));
  } catch (cause) {
    if (cause instanceof UnreadableFile) throw cause;
    const message = 'This is not an .xlsx workbook, or it is damaged. Save it as CSV or .xlsx.';
    throw new UnreadableFile(message, { cause });
  }
}

function textOf(value: unknown): string {
  if (value instanceof Date) {
    // A time is a fraction of a day, which can fall just short of its second.
    const rounded = new Date(Math.round(value.getTime() / 1000) * 1000);
    return rounded.toJSON()?.replace('T00:00:00.000Z', '') ?? '#VALUE!';
  }
  if (typeof value === 'number') return String(Number(value.toPrecision(EXCEL_DIGITS)));
  return String(value ?? '');
}

/** Reads the sheet that has the likeliest header. */
export async function readXlsx(bytes: Uint8Array, known: string[]): Promise<Table> {
  const sheets = (await readSheets(bytes))
    .map(({ sheet, data }) => ({
      name: sheet,
      rows: data.flatMap((cells, position) => toRow(cells.map(textOf), position + 1) ?? []),
    }))
    .filter(({ rows }) => rows.length > 0);
  const { sheet, ...header } = likeliestHeader(
    sheets.flatMap((each) =>
      each.rows.slice(0, HEADER_SEARCH_ROWS).map((row) => ({ ...row, sheet: each })),
    ),
    known,
  );
  return {
    headings: header.cells,
    rows: rowsBelow(header, sheet.rows),
    delimiter: null,
    ignoredSheets: sheets.filter((each) => each !== sheet).map(({ name }) => name),
  };
}

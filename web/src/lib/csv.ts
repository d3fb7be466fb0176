import { toCsv, type CsvColumns } from '#shared/files/write-csv';
import { saveFile } from './save-file';

export type { CsvColumns };

export async function downloadCsv<Row>(
  name: string,
  columns: CsvColumns<Row>,
  rows: readonly Row[],
) {
  // Excel reads UTF-8 only after a byte order mark.
  const file = new Blob(['\ufeff', await toCsv(columns, rows)], { type: 'text/csv' });
  saveFile(`${name}.csv`, file);
}

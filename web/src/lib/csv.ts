export type CsvCell = string | number | boolean | null | undefined;
export type CsvColumns<Row> = Record<string, (row: Row) => CsvCell>;

/** Text that a spreadsheet would run as a formula. A plain negative number is not. */
const FORMULA = /^(?!-\d+(\.\d+)?$)[=+\-@\t\r]/;

export async function toCsv<Row>(columns: CsvColumns<Row>, rows: readonly Row[]): Promise<string> {
  const { default: Papa } = await import('papaparse');
  const data = rows.map((row) => Object.values(columns).map((cellOf) => cellOf(row) ?? ''));
  return Papa.unparse({ fields: Object.keys(columns), data }, { escapeFormulae: FORMULA });
}

export async function downloadCsv<Row>(
  name: string,
  columns: CsvColumns<Row>,
  rows: readonly Row[],
) {
  // Excel reads UTF-8 only after a byte order mark.
  const file = new Blob(['\ufeff', await toCsv(columns, rows)], { type: 'text/csv' });
  const link = document.createElement('a');
  link.href = URL.createObjectURL(file);
  link.download = `${name}.csv`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export type CsvCell = string | number | boolean | null | undefined;
export type CsvColumns<Row> = Record<string, (row: Row) => CsvCell>;

/** Text that a spreadsheet would run as a formula. A plain negative number is not. */
const FORMULA = /^(?!-\d+(\.\d+)?$)[=+\-@\t\r]/;

export async function toCsv<Row>(columns: CsvColumns<Row>, rows: readonly Row[]): Promise<string> {
  const { default: Papa } = await import('papaparse');
  const data = rows.map((row) => Object.values(columns).map((cellOf) => cellOf(row) ?? ''));
  return Papa.unparse({ fields: Object.keys(columns), data }, { escapeFormulae: FORMULA });
}

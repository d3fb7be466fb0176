import { UnreadableFile } from '#shared/files/limits';
import { findColumns, misalignment, type Table } from '#shared/files/table';
import { amountReader } from '#shared/money/read-amount';
import { readDegrees, readPin } from '#shared/requests/coordinates';
import { MAX_CELL, MAX_SITES, type Site } from './contracts';

type Field = Exclude<keyof Site, 'rowNumber'> | 'pin';
type Cells = (field: Field) => string;

const COLUMNS: [Field, string[]][] = [
  ['name', ['sitename', 'site', 'servicelinename', 'linename', 'nickname', 'name']],
  ['address', ['address', 'siteaddress', 'serviceaddress', 'streetaddress']],
  ['kitId', ['kitid', 'kit', 'kitserial', 'kitserialnumber', 'kitnumber', 'terminalid', 'serial']],
  ['product', ['product', 'productid', 'package', 'plan']],
  ['dataGb', ['datagb', 'data', 'gb']],
  ['client', ['client', 'clientname', 'customer', 'customername', 'company']],
  ['latitude', ['latitude', 'lat']],
  ['longitude', ['longitude', 'lon', 'lng', 'long']],
  ['pin', ['coordinates', 'gps', 'latlong', 'latlon', 'pin']],
];
const REQUIRED: [Field, string][] = [
  ['name', 'Site Name'],
  ['address', 'Address'],
  ['kitId', 'Kit ID'],
  ['product', 'Product'],
];

export const SITE_HEADINGS = COLUMNS.flatMap(([, headings]) => headings);

export interface SiteRow {
  site: Site;
  error: string | null;
}

/** Null where the cells cannot be read. */
function pinOf(value: Cells): Pick<Site, 'latitude' | 'longitude'> | null {
  if (!value('latitude') && !value('longitude')) {
    return value('pin') ? readPin(value('pin')) : { latitude: null, longitude: null };
  }
  const latitude = readDegrees(value('latitude'), 'latitude');
  const longitude = readDegrees(value('longitude'), 'longitude');
  return latitude === null || longitude === null ? null : { latitude, longitude };
}

function cellProblem(value: Cells): string | null {
  const texts = COLUMNS.map(([field]) => value(field));
  if (texts.some((text) => text.length > MAX_CELL)) {
    return `A cell is longer than ${MAX_CELL} characters.`;
  }
  const formulaError = texts.find((text) => /^#(N\/A|[A-Z/0]+[!?])$/.test(text));
  if (formulaError) return `A cell holds a spreadsheet's error, ${formulaError}.`;
  if (pinOf(value)) return null;
  const written = `${value('latitude')} ${value('longitude')}`.trim() || value('pin');
  return `"${written}" is not a latitude and a longitude. Write them as -17.83 and 31.05.`;
}

/** The sites of a rollout, or throws `UnreadableFile`. */
export function readSites(table: Table) {
  const columns = findColumns(table.headings, COLUMNS);
  const missing = REQUIRED.filter(([field]) => !columns.has(field));
  if (missing.length > 0) {
    const names = missing.map(([, heading]) => `"${heading}"`).join(', ');
    throw new UnreadableFile(`The header row needs these columns: ${names}.`);
  }
  if (table.rows.length === 0) throw new UnreadableFile('The file has no rows below its header.');
  if (table.rows.length > MAX_SITES) {
    throw new UnreadableFile(`A rollout takes at most ${MAX_SITES} sites. Split the file.`);
  }

  const cellsOf = (cells: string[]) => (field: Field) =>
    (cells[columns.get(field) ?? -1] ?? '').replace(/\s+/g, ' ').normalize();
  const dataOf = (cells: string[]) => cellsOf(cells)('dataGb').replace(/ ?gb$/i, '');
  const amounts = amountReader(table.rows.map(({ cells }) => dataOf(cells)).filter(Boolean));
  const rows = table.rows.map((row): SiteRow => {
    const value = cellsOf(row.cells);
    const data = dataOf(row.cells) ? amounts.read(dataOf(row.cells)) : { amount: '0' };
    const dataGb = 'amount' in data ? Number(data.amount) : -1;
    const dataProblem =
      dataGb < 0 ? `Write the data "${value('dataGb')}" in whole GB, such as 1000.` : null;
    const site = {
      rowNumber: row.rowNumber,
      name: value('name'),
      address: value('address'),
      kitId: value('kitId'),
      product: value('product'),
      client: value('client'),
      dataGb: dataGb > 0 ? dataGb : null,
      ...(pinOf(value) ?? { latitude: null, longitude: null }),
    };
    return { site, error: misalignment(table, row) ?? cellProblem(value) ?? dataProblem };
  });
  const used = [...columns.values()];
  const ignoredColumns = table.headings.filter((heading, at) => heading && !used.includes(at));
  return { rows, ignoredColumns };
}

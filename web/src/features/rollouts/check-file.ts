import { checkRollout, type CheckedSite, type SitesInput } from '#shared/rollouts/contracts';
import { readSites, SITE_HEADINGS, type SiteRow } from '#shared/rollouts/read-sites';
import { callApi } from '../../lib/api';
import { readTableFile } from '../../lib/read-table-file';

export interface Choice extends Omit<SitesInput, 'sites'> {
  file?: File;
}

function unreadable({ site, error }: SiteRow): CheckedSite {
  return {
    rowNumber: site.rowNumber,
    verdict: 'problem',
    notes: error ? [error] : [],
    productName: null,
    clientName: null,
    monthlyCost: [],
    pin: null,
  };
}

/** Reads the file, and has the server check the rows that could be read. */
export async function checkFile(file: File, { accountNumber, clientId }: Choice) {
  const table = await readTableFile(file, SITE_HEADINGS);
  const { rows, ignoredColumns } = readSites(table);
  const sites = rows.flatMap(({ site, error }) => (error ? [] : site));
  const checked =
    sites.length > 0 ? await callApi(checkRollout, { sites, accountNumber, clientId }) : null;
  const verdictOn = (row: SiteRow) =>
    checked?.sites.find((each) => each.rowNumber === row.site.rowNumber) ?? unreadable(row);
  return {
    name: file.name.replace(/\.\w+$/, '').slice(0, 100),
    rows: rows.map((row) => ({ site: row.site, ...verdictOn(row) })),
    unused: [...ignoredColumns, ...table.ignoredSheets],
    terms: { accountNumber, clientId, monthlyCost: checked?.monthlyCost ?? [] },
  };
}

export type CheckedFile = Awaited<ReturnType<typeof checkFile>>;

import type { Client } from '#shared/clients/contracts';
import { toCsv, type CsvColumns } from '#shared/files/write-csv';
import { dateIn } from '#shared/organisation/organisation';
import { inMinutes } from '#shared/outages/uptime-text';
import type { ReportedSite } from '#shared/service-report/contracts';
import { readOrganisation } from '../organisation/organisation-store';
import { fileOf, serviceReportPdf, type NamedFile } from '../pdf/pdf-files';
import type { ServiceReport } from '../pdf/service-report-layout';

type Named = Pick<Client, 'name'>;

const nameOf = ({ name }: Named, { month }: ServiceReport) => `Service report ${name} ${month}`;

export async function reportPdf(client: Named, report: ServiceReport): Promise<NamedFile> {
  const organisation = await readOrganisation();
  return serviceReportPdf(nameOf(client, report), {
    ...report,
    seller: { ...organisation, bankDetails: '' },
    clientName: client.name,
    madeOn: dateIn('UTC', Date.now()),
  });
}

export async function reportCsv(client: Named, report: ServiceReport): Promise<NamedFile> {
  const columns: CsvColumns<ReportedSite> = {
    Month: () => report.month,
    'Cost centre': (site) => site.costCentre,
    Site: (site) => site.name,
    'Service line': (site) => site.serviceLineNumber,
    'Total GB': (site) => site.totalGb,
    'Priority GB': (site) => site.priorityGb,
    'Standard GB': (site) => site.standardGb,
    'Uptime %': (site) => site.uptimePercent,
    Outages: (site) => site.outageCount,
    'Minutes up': (site) => inMinutes(site.upMs),
    'Minutes down': (site) => inMinutes(site.downMs),
    'Minutes not monitored': (site) => inMinutes(site.unknownMs),
    'Minutes off as expected': (site) => inMinutes(site.expectedMs),
  };
  // Excel reads UTF-8 only after a byte order mark.
  const text = `\ufeff${await toCsv(columns, report.sites)}`;
  return fileOf(nameOf(client, report), Buffer.from(text), 'csv');
}

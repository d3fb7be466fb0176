import clsx from 'clsx';
import { formatSpan, formatUptimePercent } from '#shared/outages/uptime-text';
import {
  NO_COST_CENTRE,
  type Figures,
  type ReportedCostCentre,
  type ReportedSite,
} from '#shared/service-report/contracts';
import { gbText, unmonitoredText } from '#shared/service-report/wording';
import { formatCount } from '../../lib/format';
import type { Column } from '../../ui/data-table';

const FIGURE_COLUMNS: Column<Figures>[] = [
  { header: 'Data (GB)', align: 'right', cell: (row) => gbText(row.totalGb) },
  {
    header: 'Uptime',
    align: 'right',
    cell: (row) => (
      <span className={clsx(row.meetsTarget === false && 'text-bad')}>
        {formatUptimePercent(row)}
      </span>
    ),
  },
  { header: 'Outages', align: 'right', cell: (row) => formatCount(row.outageCount) },
  { header: 'Downtime', align: 'right', cell: (row) => formatSpan(row.downMs) },
  { header: 'Not monitored', align: 'right', cell: unmonitoredText },
];

const named = (name: string) => (
  <span className="block min-w-28 font-medium wrap-anywhere">{name}</span>
);

export const COST_CENTRE_COLUMNS: Column<ReportedCostCentre>[] = [
  { header: 'Cost centre', cell: (row) => named(row.costCentre ?? NO_COST_CENTRE) },
  { header: 'Sites', align: 'right', cell: (row) => formatCount(row.siteCount) },
  ...FIGURE_COLUMNS,
];

export function siteColumns(hasCostCentres: boolean): Column<ReportedSite>[] {
  const costCentre: Column<ReportedSite> = {
    header: 'Cost centre',
    cell: (row) => row.costCentre ?? '–',
  };
  return [
    { header: 'Site', cell: (row) => named(row.name) },
    ...(hasCostCentres ? [costCentre] : []),
    ...FIGURE_COLUMNS,
  ];
}

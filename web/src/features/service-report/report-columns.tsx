import clsx from 'clsx';
import { formatSpan, formatUptimePercent } from '#shared/outages/uptime-text';
import {
  NO_COST_CENTRE,
  type Figures,
  type ReportedCostCentre,
  type ReportedSite,
} from '#shared/service-report/contracts';
import { gbText, unmonitoredText } from '#shared/service-report/wording';
import { counted, formatCount } from '../../lib/format';
import type { Column } from '../../ui/data-table';

const FIGURE_COLUMNS: Column<Figures>[] = [
  {
    header: 'Uptime',
    align: 'right',
    cell: (row) => (
      <span className={clsx(row.meetsTarget === false && 'text-bad')}>
        {formatUptimePercent(row)}
      </span>
    ),
  },
  { header: 'Data (GB)', align: 'right', cell: (row) => gbText(row.totalGb) },
  { header: 'Outages', align: 'right', cell: (row) => formatCount(row.outageCount) },
  { header: 'Downtime', align: 'right', cell: (row) => formatSpan(row.downMs) },
  { header: 'Not monitored', align: 'right', cell: unmonitoredText },
];

/** The detail goes under the name, so that uptime and data fit beside it on a phone. */
const named = (name: string, detail: string | null) => (
  <div className="min-w-28 py-1 wrap-anywhere">
    <p className="font-medium">{name}</p>
    {detail && <p className="text-xs text-muted">{detail}</p>}
  </div>
);

export const COST_CENTRE_COLUMNS: Column<ReportedCostCentre>[] = [
  {
    header: 'Cost centre',
    cell: (row) => named(row.costCentre ?? NO_COST_CENTRE, counted(row.siteCount, 'site')),
  },
  ...FIGURE_COLUMNS,
];

export const SITE_COLUMNS: Column<ReportedSite>[] = [
  { header: 'Site', cell: (row) => named(row.name, row.costCentre) },
  ...FIGURE_COLUMNS,
];

import * as z from 'zod';
import { formatMoney } from '#shared/money/money';
import {
  getUsageReport,
  usageSortSchema,
  type UsageQuery,
  type UsageRow,
} from '#shared/reports/contracts';
import { useAddressState } from '../../lib/address-state';
import { callApi } from '../../lib/api';
import type { CsvColumns } from '../../lib/csv';
import { formatCount } from '../../lib/format';
import { formatGb } from '../../lib/gigabytes';
import { listAddress } from '../../lib/list-address';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import type { Column } from '../../ui/data-table';
import { ExportButton } from '../../ui/export-button';
import { Notice } from '../../ui/notice';
import { PagedTable } from '../../ui/paged-table';
import { RowLink } from '../../ui/row-link';
import { Stat, StatGrid } from '../../ui/stat';
import { clientLinesBy } from '../../widgets/fleet-table/client-lines-by';
import { ReportToolbar } from './report-toolbar';

type UsageColumn = Column<UsageRow, UsageQuery['sort']>;

const GROUPS = ['client', 'plan', 'line'] as const;
const NAME_HEADERS = { client: 'Client', plan: 'Plan', line: 'Line' };

const addressSchema = z.object({
  ...listAddress(25),
  by: z.enum(GROUPS).catch('client'),
  sort: usageSortSchema.catch('totalGb'),
  order: z.enum(['asc', 'desc']).catch('desc'),
});

const AMOUNTS = [
  ['Priority', 'priorityGb'],
  ['Standard', 'standardGb'],
  ['Non-billable', 'nonBillableGb'],
  ['Total', 'totalGb'],
  ['Top-ups', 'topUpGb'],
  ['Overage', 'overageGb'],
] as const;

const COST_HEADER = 'Overage cost';

function formatCosts({ overageCosts = [] }: Pick<UsageRow, 'overageCosts'>): string {
  const amounts = overageCosts.map(({ amount, currency }) =>
    currency ? formatMoney(amount, currency) : amount,
  );
  return amounts.join(' + ') || 'None';
}

function linesOf(by: UsageQuery['by'], { id, name }: UsageRow): string | null {
  if (by === 'line') return id && paths.line(id);
  if (by === 'client') {
    return id ? clientLinesBy(id, 'usedGb') : `?report=usage&by=line&search=${name}`;
  }
  if (!id) return null;
  const view = new URLSearchParams({
    planName: name,
    sort: 'usedGb',
    order: 'desc',
    columns: 'status,clientName,planName,usedGb,usedPercent',
  });
  return `${paths.fleet}?${view}`;
}

function columnsOf(by: UsageQuery['by'], showsCosts: boolean): UsageColumn[] {
  const columns: UsageColumn[] = [
    {
      header: NAME_HEADERS[by],
      sort: 'name',
      cell: (row) => {
        const to = linesOf(by, row);
        if (to) return <RowLink to={to} name={row.name} />;
        return <div className="min-w-36 font-medium">{row.name}</div>;
      },
    },
    {
      header: 'Lines',
      sort: 'lineCount',
      align: 'right',
      cell: ({ lineCount }) => formatCount(lineCount),
    },
    ...AMOUNTS.map(([header, sort]): UsageColumn => ({
      header,
      sort,
      align: 'right',
      cell: (row) => formatGb(row[sort]),
    })),
  ];
  return showsCosts
    ? [...columns, { header: COST_HEADER, align: 'right', cell: formatCosts }]
    : columns;
}

/** A column for each currency, so that a spreadsheet can add them up. */
function csvColumnsOf(nameHeader: string, costs: UsageRow['overageCosts'] = []) {
  const columns: CsvColumns<UsageRow> = {
    [nameHeader]: (row) => row.name,
    Lines: (row) => row.lineCount,
  };
  for (const [header, field] of AMOUNTS) columns[`${header} (GB)`] = (row) => row[field];
  for (const { currency } of costs) {
    columns[`${COST_HEADER} (${currency ?? 'currency not known'})`] = (row) =>
      row.overageCosts?.find((cost) => cost.currency === currency)?.amount ?? 0;
  }
  if (nameHeader === NAME_HEADERS.line) {
    columns['Service Line'] = (row) => row.id;
    columns.Client = (row) => row.clientName;
  }
  return {
    ...columns,
    'Cycle First Day': (row: UsageRow) => row.firstDay,
    'Cycle Last Day': (row: UsageRow) => row.lastDay,
  };
}

export function UsageReport() {
  const [{ page, pageSize, ...filters }, update] = useAddressState(addressSchema);
  const { by, search, sort, order } = filters;
  const query = useRead(
    getUsageReport,
    { ...filters, page, limit: pageSize },
    { keepPrevious: true },
  );
  const nameHeader = NAME_HEADERS[by];
  return (
    <>
      <ReportToolbar
        groups={GROUPS}
        by={by}
        search={search}
        onChange={update}
        exportButton={
          query.data && (
            <ExportButton
              name={`usage-by-${by}`}
              columns={csvColumnsOf(nameHeader, query.data.fleet.overageCosts)}
              fetchPage={(paging) =>
                callApi(getUsageReport, { ...filters, page: paging.page, limit: paging.limit })
              }
            />
          )
        }
      />
      <PagedTable
        query={query}
        errorTitle="Failed to load usage"
        summary={({ fleet, missingLines }) => (
          <>
            {' '}
            {missingLines > 0 && (
              <Notice tone="warn">
                {`Active lines left out until their current cycle is synced: ${formatCount(missingLines)}`}
              </Notice>
            )}
            <StatGrid>
              <Stat label="Total" note="In each line's current billing cycle">
                {formatGb(fleet.totalGb)}
              </Stat>
              <Stat label="Priority">{formatGb(fleet.priorityGb)}</Stat>
              <Stat label="Overage" note="Past a metered limit, or bought by opting in">
                {formatGb(fleet.overageGb)}
              </Stat>
              {fleet.overageCosts && (
                <Stat label={COST_HEADER} note="Starlink's charge, before tax">
                  {formatCosts(fleet)}
                </Stat>
              )}
            </StatGrid>
          </>
        )}
        label="Usage"
        columns={columnsOf(by, query.data?.fleet.overageCosts !== undefined)}
        rowKey={(row) => row.id ?? ''}
        sorting={{ sort, order, onChange: update }}
        empty={search ? 'Nothing matches this search' : 'No usage has been synced yet'}
        noun={`${by}s`}
        pageSize={pageSize}
        onPaging={update}
      />
    </>
  );
}

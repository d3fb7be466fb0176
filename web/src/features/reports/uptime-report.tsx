import * as z from 'zod';
import { MAX_CYCLES_AGO, UPTIME_TARGET } from '#shared/outages/contracts';
import { formatSpan, inMinutes, targetText } from '#shared/outages/uptime-text';
import {
  getUptimeReport,
  monthSchema,
  uptimeSortSchema,
  type UptimeQuery,
  type UptimeRow,
} from '#shared/reports/contracts';
import { useAddressState } from '../../lib/address-state';
import { callApi } from '../../lib/api';
import type { CsvColumns } from '../../lib/csv';
import { formatCount } from '../../lib/format';
import { listAddress, orderAddress } from '../../lib/list-address';
import { useRead } from '../../lib/queries';
import { Badge } from '../../ui/badge';
import { Select } from '../../ui/controls';
import type { Column } from '../../ui/data-table';
import { ExportButton } from '../../ui/export-button';
import { PagedTable } from '../../ui/paged-table';
import { LineLink, RowLink } from '../../ui/row-link';
import { Stat } from '../../ui/stat';
import { UptimeStats, uptimeTone } from '../../ui/uptime-stats';
import { clientLinesBy } from '../../widgets/fleet-table/client-lines-by';
import { ReportToolbar } from './report-toolbar';

type UptimeColumn = Column<UptimeRow, UptimeQuery['sort']>;

const GROUPS = ['client', 'line'] as const;

const addressSchema = z.object({
  ...listAddress(25),
  by: z.enum(GROUPS).catch('client'),
  period: z.union([z.enum(['current', 'previous']), monthSchema]).catch('current'),
  sort: uptimeSortSchema.catch('uptimePercent'),
  order: orderAddress,
});

function periodOptions() {
  const today = new Date();
  const months = Array.from({ length: MAX_CYCLES_AGO + 1 }, (_, ago) => {
    const first = new Date(Date.UTC(today.getUTCFullYear(), today.getUTCMonth() - ago));
    const label = first.toLocaleDateString('en-US', {
      month: 'long',
      year: 'numeric',
      timeZone: 'UTC',
    });
    return { value: first.toISOString().slice(0, 7), label };
  });
  return [
    { value: 'current', label: 'Current billing cycle' },
    { value: 'previous', label: 'Previous billing cycle' },
    ...months,
  ];
}

const NAME_COLUMNS: Record<UptimeQuery['by'], UptimeColumn[]> = {
  client: [
    {
      header: 'Client',
      sort: 'name',
      cell: ({ id, name }) => <RowLink to={clientLinesBy(id, 'uptimePercent')} name={name} />,
    },
    { header: 'Lines', align: 'right', cell: ({ lineCount }) => formatCount(lineCount) },
  ],
  line: [
    {
      header: 'Service line',
      sort: 'name',
      cell: ({ id, name }) => (
        <LineLink line={{ serviceLineNumber: id, nickname: name }} showsNumber />
      ),
    },
    { header: 'Client', cell: ({ clientName }) => clientName ?? 'Unassigned' },
  ],
};

const FIGURE_COLUMNS: UptimeColumn[] = [
  {
    header: 'Uptime',
    sort: 'uptimePercent',
    align: 'right',
    cell: ({ uptimePercent }) =>
      uptimePercent === null ? 'Unknown' : `${uptimePercent.toFixed(3)}%`,
  },
  { header: 'Target', cell: (row) => <Badge tone={uptimeTone(row)}>{targetText(row)}</Badge> },
  {
    header: 'Outages',
    sort: 'outageCount',
    align: 'right',
    cell: (row) => formatCount(row.outageCount),
  },
  { header: 'Downtime', sort: 'downMs', align: 'right', cell: (row) => formatSpan(row.downMs) },
  { header: 'Off as expected', align: 'right', cell: (row) => formatSpan(row.expectedMs) },
  {
    header: 'Not monitored',
    sort: 'unknownMs',
    align: 'right',
    cell: (row) => formatSpan(row.unknownMs),
  },
];

const CSV_FIGURES: CsvColumns<UptimeRow> = {
  'Uptime (%)': (row) => row.uptimePercent,
  Target: targetText,
  Outages: (row) => row.outageCount,
  'Up (minutes)': (row) => inMinutes(row.upMs),
  'Down (minutes)': (row) => inMinutes(row.downMs),
  'Not monitored (minutes)': (row) => inMinutes(row.unknownMs),
  'Off as expected (minutes)': (row) => inMinutes(row.expectedMs),
};

const CSV_COLUMNS: Record<UptimeQuery['by'], CsvColumns<UptimeRow>> = {
  client: { Client: (row) => row.name, Lines: (row) => row.lineCount, ...CSV_FIGURES },
  line: {
    'Service line': (row) => row.id,
    Name: (row) => row.name,
    Client: (row) => row.clientName,
    ...CSV_FIGURES,
  },
};

export function UptimeReport() {
  const [{ by, period, search, sort, order, page, pageSize }, update] =
    useAddressState(addressSchema);
  const month = monthSchema.safeParse(period).data;
  const filters = { by, month, cyclesAgo: Number(period === 'previous'), search, sort, order };
  const query = useRead(
    getUptimeReport,
    { ...filters, page, limit: pageSize },
    { keepPrevious: true },
  );
  const noun = by === 'client' ? 'Clients' : 'Lines';
  return (
    <>
      <ReportToolbar
        groups={GROUPS}
        by={by}
        search={search}
        onChange={update}
        exportButton={
          <ExportButton
            name={`uptime-by-${by}-${period}`}
            columns={CSV_COLUMNS[by]}
            fetchPage={(paging) =>
              callApi(getUptimeReport, { ...filters, page: paging.page, limit: paging.limit })
            }
            limit={10_000}
          />
        }
      >
        <Select
          label="Period"
          options={periodOptions()}
          value={period}
          onChange={(next) => update({ period: next })}
        />
      </ReportToolbar>
      <PagedTable
        query={query}
        errorTitle="Failed to load uptime"
        summary={(report) => (
          <>
            {' '}
            <UptimeStats uptime={report.fleet}>
              <Stat label={`${noun} below ${UPTIME_TARGET}%`}>
                {formatCount(report.belowTarget)}
              </Stat>
            </UptimeStats>
          </>
        )}
        label="Uptime"
        columns={[...NAME_COLUMNS[query.data?.by ?? by], ...FIGURE_COLUMNS]}
        rowKey={(row) => row.id}
        sorting={{ sort, order, onChange: update }}
        empty={
          search
            ? 'Nothing matches this search'
            : `No ${noun.toLowerCase()} had service in this period`
        }
        noun={noun.toLowerCase()}
        pageSize={pageSize}
        onPaging={update}
      />
    </>
  );
}

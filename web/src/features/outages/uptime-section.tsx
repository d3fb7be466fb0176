import { useEffect, useState, type ReactNode } from 'react';
import * as z from 'zod';
import type { LineDetail } from '#shared/fleet/contracts';
import {
  getLineUptime,
  MAX_CYCLES_AGO,
  type LineOutage,
  type LineUptime,
} from '#shared/outages/contracts';
import { formatSpan, inMinutes } from '#shared/outages/uptime-text';
import { pageOf } from '#shared/api/lists';
import { describeAlert } from '#shared/telemetry/alerts';
import { MINUTE } from '#shared/time/durations';
import { useAddressState } from '../../lib/address-state';
import type { CsvColumns } from '../../lib/csv';
import { formatCycle } from '../../lib/cycles';
import { formatDateTime } from '../../lib/format';
import { useRead } from '../../lib/queries';
import { Badge } from '../../ui/badge';
import { Card } from '../../ui/card';
import { Select } from '../../ui/controls';
import { DataTable, type Column } from '../../ui/data-table';
import { ExportButton } from '../../ui/export-button';
import { Notice } from '../../ui/notice';
import { Pagination } from '../../ui/pagination';
import { QueryState } from '../../ui/query-state';
import { UptimeStats } from '../../ui/uptime-stats';

const PAGE_SIZE = 10;
const KINDS = { offline: 'Offline', no_service: 'No service' };
const addressSchema = z.object({
  uptimeCycle: z.coerce.number().int().min(0).max(MAX_CYCLES_AGO).catch(0),
});

function causeOf({ cause }: LineOutage): string | null {
  return cause && describeAlert(cause).title;
}

const COLUMNS: Column<LineOutage>[] = [
  {
    header: 'Started',
    cell: ({ start }) => <span className="whitespace-nowrap">{formatDateTime(start)}</span>,
  },
  {
    header: 'Ended',
    cell: ({ end }) =>
      end ? (
        <span className="whitespace-nowrap">{formatDateTime(end)}</span>
      ) : (
        <Badge tone="bad">Ongoing</Badge>
      ),
  },
  { header: 'Downtime', align: 'right', cell: ({ downMs }) => formatSpan(downMs) },
  { header: 'Kind', cell: ({ kind }) => <span className="whitespace-nowrap">{KINDS[kind]}</span> },
  {
    header: 'Likely cause',
    cell: (outage) => (
      <div className="min-w-44">
        {causeOf(outage) ?? <span className="text-muted">Not known</span>}
      </div>
    ),
  },
];

const CSV_COLUMNS: CsvColumns<LineOutage> = {
  Started: ({ start }) => start,
  Ended: ({ end }) => end,
  'Downtime (minutes)': ({ downMs }) => inMinutes(downMs),
  Kind: ({ kind }) => KINDS[kind],
  'Likely cause': causeOf,
};

function cycleOptions({ cycles }: LineUptime) {
  return cycles.map((cycle, ago) => ({
    value: String(ago),
    label: `${formatCycle(cycle)}${ago === 0 ? ' (current)' : ''}`,
  }));
}

function Outages({ outages }: { outages: LineOutage[] }) {
  const [page, setPage] = useState(1);
  const shown = pageOf(outages, { page, limit: PAGE_SIZE });
  return (
    <>
      <DataTable
        label="Outages"
        columns={COLUMNS}
        rows={shown.items}
        rowKey={({ kind, start }) => `${kind} ${start}`}
        empty={<p className="p-4 text-center text-muted">No outages recorded in this cycle</p>}
      />
      {shown.total > PAGE_SIZE && (
        <Pagination
          page={shown.page}
          pageSize={PAGE_SIZE}
          total={shown.total}
          noun="outages"
          onPage={setPage}
        />
      )}
    </>
  );
}

function Ongoing({ outage }: { outage: LineOutage }) {
  const cause = causeOf(outage);
  return (
    <Notice tone="warn" title={`${KINDS[outage.kind]} since ${formatDateTime(outage.start)}`}>
      {cause && `Likely cause: ${cause}`}
    </Notice>
  );
}

interface UptimeSectionProps {
  line: LineDetail;
  /** When the line is expected to be off. */
  expected: ReactNode;
}

export function UptimeSection({
  line: { serviceLineNumber, status },
  expected,
}: UptimeSectionProps) {
  const [{ uptimeCycle }, update] = useAddressState(addressSchema);
  const query = useRead(
    getLineUptime,
    { serviceLineNumber, cyclesAgo: uptimeCycle },
    { pollMs: 2 * MINUTE, keepPrevious: true },
  );
  const { data, refetch } = query;
  useEffect(() => void refetch({ cancelRefetch: false }), [status, refetch]);
  const actions = data && (
    <>
      <Select
        label="Uptime cycle"
        options={cycleOptions(data)}
        value={String(uptimeCycle)}
        onChange={(value) => update({ uptimeCycle: Number(value) })}
      />
      {data.outages.length > 0 && (
        <ExportButton
          name={`outages-${serviceLineNumber}`}
          columns={CSV_COLUMNS}
          fetchPage={() => ({ items: data.outages })}
        />
      )}
    </>
  );
  return (
    <Card title="Uptime and outages" actions={actions}>
      {expected}
      <QueryState query={query} errorTitle="Failed to load uptime">
        {(uptime) => (
          <>
            {uptime.ongoing && <Ongoing outage={uptime.ongoing} />}
            <UptimeStats uptime={uptime} />
            <Outages key={uptimeCycle} outages={uptime.outages} />
          </>
        )}
      </QueryState>
    </Card>
  );
}

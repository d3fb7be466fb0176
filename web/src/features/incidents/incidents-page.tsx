import * as z from 'zod';
import { listIncidents, type IncidentView } from '#shared/incidents/contracts';
import { MINUTE } from '#shared/time/durations';
import { useAddressState } from '../../lib/address-state';
import { formatCount } from '../../lib/format';
import { listAddress } from '../../lib/list-address';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { useCan } from '../../lib/session';
import type { Column } from '../../ui/data-table';
import { DateTime } from '../../ui/date-time';
import { FilterButtons } from '../../ui/filter-buttons';
import { Page } from '../../ui/page';
import { PagedTable } from '../../ui/paged-table';
import { EmptyState } from '../../ui/query-state';
import { RowLink } from '../../ui/row-link';
import { durationOf } from './duration';

const addressSchema = z.object({
  ...listAddress(25),
  state: z.enum(['open', 'ended']).catch('open'),
});

const COLUMNS: Column<IncidentView>[] = [
  {
    header: 'Incident',
    cell: ({ incidentId, title }) => <RowLink to={paths.incident(incidentId)} name={title} />,
  },
  {
    header: 'Lines',
    align: 'right',
    cell: ({ lineCount, downCount }) => (
      <span className="whitespace-nowrap">
        {downCount === null
          ? formatCount(lineCount)
          : `${formatCount(downCount)} of ${formatCount(lineCount)} down`}
      </span>
    ),
  },
  { header: 'Began', cell: ({ startedAt }) => <DateTime at={startedAt} /> },
  {
    header: 'Duration',
    cell: (incident) => <span className="whitespace-nowrap">{durationOf(incident)}</span>,
  },
];

const OWNER: Column<IncidentView> = {
  header: 'Owner',
  cell: ({ owner }) => owner?.name ?? <span className="text-muted">No owner</span>,
};

export function IncidentsPage() {
  const [{ state, page, pageSize }, update] = useAddressState(addressSchema);
  const isStaff = useCan('fleet:read');
  const query = useRead(
    listIncidents,
    { state, page, limit: pageSize },
    { keepPrevious: true, pollMs: MINUTE, staleMs: 0 },
  );
  return (
    <Page
      title="Incidents"
      description="Lines that failed together, in one area or everywhere."
      back={{ to: paths.attention, label: 'Needs Attention' }}
      actions={
        <FilterButtons
          label="State"
          options={[
            { value: 'open', label: 'Open' },
            { value: 'ended', label: 'Ended' },
          ]}
          value={state}
          onChange={(next) => update({ state: next })}
        />
      }
    >
      <PagedTable
        query={query}
        errorTitle="Failed to load incidents"
        label="Incidents"
        columns={isStaff ? [...COLUMNS, OWNER] : COLUMNS}
        rowKey={(row) => row.incidentId}
        empty={
          <EmptyState
            title={state === 'open' ? 'No open incidents' : 'No incidents in the last 90 days'}
          />
        }
        noun="incidents"
        pageSize={pageSize}
        onPaging={update}
      />
    </Page>
  );
}

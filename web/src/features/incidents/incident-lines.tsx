import * as z from 'zod';
import { listIncidentLines, type IncidentLine } from '#shared/incidents/contracts';
import { useAddressState } from '../../lib/address-state';
import { callApi } from '../../lib/api';
import type { CsvColumns } from '../../lib/csv';
import { listAddress } from '../../lib/list-address';
import { useRead } from '../../lib/queries';
import { Card } from '../../ui/card';
import type { Column } from '../../ui/data-table';
import { DateTime } from '../../ui/date-time';
import { ExportButton } from '../../ui/export-button';
import { PagedTable } from '../../ui/paged-table';
import { LineLink } from '../../ui/row-link';
import { SearchBox } from '../../ui/search-box';
import { StatusBadge } from '../../widgets/lines/status-badge';

const addressSchema = z.object(listAddress(25));

const COLUMNS: Column<IncidentLine>[] = [
  { header: 'Service line', cell: (row) => <LineLink line={row} showsNumber /> },
  { header: 'Status now', cell: ({ status }) => <StatusBadge status={status} /> },
  { header: 'Client', cell: ({ clientName }) => clientName ?? 'Unassigned' },
  { header: 'Failed', cell: ({ failedAt }) => <DateTime at={failedAt} /> },
];

const CSV_COLUMNS: CsvColumns<IncidentLine> = {
  'Service Line': (row) => row.serviceLineNumber,
  Name: (row) => row.nickname,
  Client: (row) => row.clientName,
  Status: (row) => row.status,
  Failed: (row) => row.failedAt,
};

export function IncidentLines({ incidentId, pollMs }: { incidentId: string; pollMs: number }) {
  const [{ search, page, pageSize }, update] = useAddressState(addressSchema);
  const filter = { incidentId, search };
  const query = useRead(
    listIncidentLines,
    { ...filter, page, limit: pageSize },
    { keepPrevious: true, pollMs, staleMs: 0 },
  );
  const actions = (
    <>
      <SearchBox
        value={search}
        onChange={(next) => update({ search: next })}
        placeholder="Search by line or client..."
      />
      <ExportButton
        name={`incident-${incidentId}`}
        columns={CSV_COLUMNS}
        fetchPage={(paging) => callApi(listIncidentLines, { ...filter, ...paging })}
      />
    </>
  );
  return (
    <Card title="Lines" actions={actions}>
      <PagedTable
        query={query}
        errorTitle="Failed to load the lines"
        label="Lines of the incident"
        columns={COLUMNS}
        rowKey={(row) => row.serviceLineNumber}
        empty="Nothing matches this search"
        noun="lines"
        pageSize={pageSize}
        onPaging={update}
      />
    </Card>
  );
}

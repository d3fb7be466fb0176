import * as z from 'zod';
import {
  listFleetTerminals,
  terminalSortSchema,
  type TerminalRow,
} from '#shared/routers/list-contracts';
import { SECOND } from '#shared/time/durations';
import { useAddressState } from '../../lib/address-state';
import { callApi } from '../../lib/api';
import { formatCount } from '../../lib/format';
import { listAddress, orderAddress } from '../../lib/list-address';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { Badge } from '../../ui/badge';
import { CopyId } from '../../ui/copy-id';
import type { Column } from '../../ui/data-table';
import { ExportButton } from '../../ui/export-button';
import { StatusBadge } from '../../widgets/lines/status-badge';
import { Page } from '../../ui/page';
import { PagedTable } from '../../ui/paged-table';
import { SearchBox } from '../../ui/search-box';
import { LineLink } from './line-link';

const addressSchema = z.object({
  ...listAddress(50),
  sort: terminalSortSchema.catch('lineNickname'),
  order: orderAddress,
});

const COLUMNS: Column<TerminalRow, z.infer<typeof terminalSortSchema>>[] = [
  { header: 'Service Line Nickname', sort: 'lineNickname', cell: (row) => <LineLink row={row} /> },
  { header: 'Terminal ID', sort: 'terminalId', cell: (row) => <CopyId id={row.terminalId} /> },
  { header: 'Kit Number', cell: (row) => row.kitSerial && <CopyId id={row.kitSerial} /> },
  {
    header: 'Service Active',
    sort: 'active',
    cell: (row) => (row.active ? <Badge tone="good">Active</Badge> : <Badge>Inactive</Badge>),
  },
  { header: 'Terminal Status', sort: 'status', cell: (row) => <StatusBadge status={row.status} /> },
];

export function TerminalsPage() {
  const [{ pageSize, ...address }, update] = useAddressState(addressSchema);
  const query = useRead(
    listFleetTerminals,
    { ...address, limit: pageSize },
    { keepPrevious: true, pollMs: 45 * SECOND },
  );
  return (
    <Page
      title="Terminal Configurations"
      actions={
        <ExportButton
          name="terminals"
          fetchPage={(paging) => callApi(listFleetTerminals, { ...address, ...paging })}
          columns={{
            'Service Line Nickname': (row) => row.lineNickname,
            'Service Line Number': (row) => row.serviceLineNumber,
            'Terminal ID': (row) => row.terminalId,
            'Kit Number': (row) => row.kitSerial,
            'Service Active': (row) => row.active,
            'Terminal Status': (row) => row.status,
          }}
        />
      }
      back={{ to: paths.configs, label: 'Back to Configurations' }}
      description={query.data && `Total Terminals: ${formatCount(query.data.fleetTotal)}`}
    >
      <SearchBox
        value={address.search}
        onChange={(search) => update({ search })}
        placeholder="Search terminals..."
      />
      <PagedTable
        query={query}
        errorTitle="Error Loading Terminals"
        label="Terminals"
        columns={COLUMNS}
        rowKey={(row) => `${row.serviceLineNumber} ${row.terminalId}`}
        sorting={{ ...address, onChange: (next) => update(next) }}
        empty={address.search ? 'No matching terminals found.' : 'No terminals found.'}
        noun="terminals"
        pageSize={pageSize}
        onPaging={update}
      />
    </Page>
  );
}

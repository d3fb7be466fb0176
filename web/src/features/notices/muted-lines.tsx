import { listMutes, unmuteLine, type ListedMute } from '#shared/notices/contracts';
import { callApi } from '../../lib/api';
import { useCommand, useRead } from '../../lib/queries';
import { Button } from '../../ui/button';
import { CopyId } from '../../ui/copy-id';
import type { Column } from '../../ui/data-table';
import { DateTime } from '../../ui/date-time';
import { ExportButton } from '../../ui/export-button';
import { PagedTable } from '../../ui/paged-table';
import { EmptyState } from '../../ui/query-state';
import { LineLink } from '../../ui/row-link';
import { SearchBox } from '../../ui/search-box';
import type { ListProps } from './list-props';

function UnmuteButton({ serviceLineNumber }: { serviceLineNumber: string }) {
  const unmute = useCommand(unmuteLine, { success: 'Line unmuted', failure: 'Failed to unmute' });
  return (
    <Button busy={unmute.isPending} onClick={() => unmute.mutate({ serviceLineNumber })}>
      Unmute
    </Button>
  );
}

const COLUMNS: Column<ListedMute>[] = [
  {
    header: 'Line',
    cell: (row) => <LineLink line={row} />,
  },
  { header: 'Number', cell: (row) => <CopyId id={row.serviceLineNumber} /> },
  {
    header: 'Muted Until',
    cell: (row) => <DateTime at={row.until} />,
  },
  { header: 'Muted By', cell: (row) => row.mutedBy },
  {
    header: 'Actions',
    align: 'right',
    cell: (row) => <UnmuteButton serviceLineNumber={row.serviceLineNumber} />,
  },
];

export function MutedLines({ filter, onChange }: ListProps) {
  const list = useRead(listMutes, filter, { keepPrevious: true });
  return (
    <>
      <div className="flex flex-wrap justify-between gap-2">
        <SearchBox
          value={filter.search}
          onChange={(search) => onChange({ search })}
          placeholder="Search muted lines..."
        />
        <ExportButton<ListedMute>
          name="muted-lines"
          columns={{
            'Service Line': (row) => row.serviceLineNumber,
            Name: (row) => row.nickname,
            'Muted Until': (row) => row.until,
            'Muted By': (row) => row.mutedBy,
          }}
          fetchPage={(paging) => callApi(listMutes, { ...filter, ...paging })}
        />
      </div>
      <PagedTable
        query={list}
        errorTitle="Failed to load muted lines"
        label="Muted lines"
        columns={COLUMNS}
        rowKey={(row) => row.serviceLineNumber}
        empty={<EmptyState title="No muted lines">Mute a line from its own page.</EmptyState>}
        noun="lines"
        pageSize={filter.limit}
        onPaging={onChange}
      />
    </>
  );
}

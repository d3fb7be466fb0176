import { listActivity, type Activity } from '#shared/team/contracts';
import { callApi } from '../../lib/api';
import { useRead } from '../../lib/queries';
import { Badge } from '../../ui/badge';
import { CursorButtons } from '../../ui/cursor-buttons';
import { DataTable, type Column } from '../../ui/data-table';
import { DateTime } from '../../ui/date-time';
import { ExportButton } from '../../ui/export-button';
import { QueryState } from '../../ui/query-state';

const COLUMNS: Column<Activity>[] = [
  {
    header: 'What',
    cell: ({ text, result }) => (
      <p className="flex flex-wrap items-center gap-x-2 font-medium wrap-anywhere">
        {text}
        {result === 'failed' && <Badge tone="bad">Failed</Badge>}
        {result === 'pending' && <Badge tone="warn">Not confirmed</Badge>}
      </p>
    ),
  },
  { header: 'Site', cell: ({ site }) => site },
  { header: 'Who', cell: ({ by }) => <span className="wrap-anywhere">{by}</span> },
  { header: 'When', cell: ({ at }) => <DateTime at={at} /> },
];

interface ActivityLogProps {
  clientId: string;
  cursor?: string;
  onCursor(cursor?: string): void;
}

export function ActivityLog({ clientId, cursor, onCursor }: ActivityLogProps) {
  const log = useRead(listActivity, { clientId, cursor }, { keepPrevious: true, staleMs: 0 });
  const nextCursor = log.data?.nextCursor;
  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-2">
        <p className="text-muted">What this team and its API keys did.</p>
        <ExportButton<Activity>
          name="activity"
          columns={{
            Time: (row) => row.at,
            Who: (row) => row.by,
            What: (row) => row.text,
            Site: (row) => row.site,
            Result: (row) => row.result,
          }}
          fetchPage={(paging) =>
            callApi(listActivity, { clientId, limit: paging.limit, cursor: paging.cursor })
          }
        />
      </div>
      <QueryState query={log} errorTitle="Failed to load the activity">
        {({ items }) => (
          <DataTable
            label="Activity"
            columns={COLUMNS}
            rows={items}
            rowKey={(row) => row.id}
            empty={cursor || nextCursor ? 'Nothing on this page' : 'Nothing yet'}
          />
        )}
      </QueryState>
      <CursorButtons cursor={cursor} nextCursor={nextCursor} onCursor={onCursor} />
    </>
  );
}

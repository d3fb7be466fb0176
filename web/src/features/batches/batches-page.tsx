import { Link } from 'react-router-dom';
import * as z from 'zod';
import { hasEnded, wentThrough, type Batch } from '#shared/batches/batch';
import { listBatches } from '#shared/batches/contracts';
import { SECOND } from '#shared/time/durations';
import { useAddressState } from '../../lib/address-state';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { Badge } from '../../ui/badge';
import { DataTable, type Column } from '../../ui/data-table';
import { DateTime } from '../../ui/date-time';
import { Page } from '../../ui/page';
import { QueryState } from '../../ui/query-state';
import { describeCounts } from '../../widgets/batches/item-status';
import { CursorButtons } from './cursor-buttons';

const addressSchema = z.object({ cursor: z.string().optional().catch(undefined) });

function BatchBadge({ batch }: { batch: Batch }) {
  if (batch.status === 'running') return <Badge tone="info">Running</Badge>;
  if (batch.status === 'cancelling') return <Badge tone="info">Stopping</Badge>;
  if (batch.status === 'cancelled') return <Badge>Stopped</Badge>;
  if (wentThrough(batch)) return <Badge tone="good">Finished</Badge>;
  return <Badge tone="warn">{batch.retriedAs ? 'Retried' : 'Has problems'}</Badge>;
}

const COLUMNS: Column<Batch>[] = [
  {
    header: 'Batch',
    cell: ({ batchId, title, retryOf }) => (
      <Link to={`${paths.batches}/${batchId}`} className="block min-w-32 font-medium text-accent">
        {retryOf ? `${title} (retry)` : title}
      </Link>
    ),
  },
  { header: 'Status', cell: (batch) => <BatchBadge batch={batch} /> },
  { header: 'Items', cell: describeCounts },
  { header: 'Started By', cell: (batch) => batch.startedBy },
  { header: 'Started', cell: (batch) => <DateTime at={batch.createdAt} /> },
];

export function BatchesPage() {
  const [{ cursor }, setAddress] = useAddressState(addressSchema);
  const batches = useRead(
    listBatches,
    { cursor },
    {
      staleMs: 0,
      keepPrevious: true,
      pollMs: (data) => (data?.items.every(hasEnded) === false ? 5 * SECOND : false),
    },
  );
  return (
    <Page title="Batch History" back={{ to: paths.configs, label: 'Back to Configurations' }}>
      <QueryState query={batches} errorTitle="Failed to load batches">
        {({ items, nextCursor }) => (
          <>
            <DataTable
              label="Batches"
              columns={COLUMNS}
              rows={items}
              rowKey={(batch) => batch.batchId}
              empty="No batch has been run"
            />
            <CursorButtons
              isFirst={!cursor}
              next={nextCursor}
              onMove={(next) => setAddress({ cursor: next })}
            />
          </>
        )}
      </QueryState>
    </Page>
  );
}

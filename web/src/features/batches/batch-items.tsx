import * as z from 'zod';
import { itemStatusSchema, routersOf, type Batch, type BatchItem } from '#shared/batches/batch';
import { listBatchItems } from '#shared/batches/contracts';
import { useAddressState } from '../../lib/address-state';
import { useRead } from '../../lib/queries';
import { DataTable, type Column } from '../../ui/data-table';
import { ExportButton } from '../../ui/export-button';
import { FilterButtons } from '../../ui/filter-buttons';
import { QueryState } from '../../ui/query-state';
import { STATUS_LABELS, statusesIn } from '../../widgets/batches/item-status';
import { fetchBatchItems } from '../../widgets/batches/use-batch-run';
import { RouterLinks } from '../../widgets/lines/router-links';
import { CursorButtons } from './cursor-buttons';

const addressSchema = z.object({
  status: itemStatusSchema.optional().catch(undefined),
  cursor: z.coerce.number().int().min(0).optional().catch(undefined),
});

const COLUMNS: Column<BatchItem>[] = [
  { header: 'No.', cell: (item) => item.position + 1 },
  { header: 'Item', cell: (item) => item.label },
  {
    header: 'Result',
    cell: (item) => (
      <>
        <p>{item.message ?? STATUS_LABELS[item.status]}</p>
        <RouterLinks routerIds={routersOf(item)} />
      </>
    ),
  },
];

export function BatchItems({ batch }: { batch: Batch }) {
  const { batchId, counts } = batch;
  const [{ status: chosen, cursor }, setAddress] = useAddressState(addressSchema);
  const statuses = statusesIn(batch);
  const problem = statuses.find((each) => each === 'failed' || each === 'unconfirmed');
  const status = chosen ?? problem ?? statuses[0] ?? 'pending';
  const page = useRead(listBatchItems, { batchId, status, cursor }, { staleMs: 0 });
  return (
    <>
      <div className="flex flex-wrap justify-between gap-2">
        <FilterButtons
          label="Items"
          value={status}
          onChange={(next) => setAddress({ status: next, cursor: undefined })}
          options={statuses.map((value) => ({
            value,
            label: STATUS_LABELS[value],
            count: counts[value],
          }))}
        />
        <ExportButton<BatchItem>
          name="batch-results"
          fetchPage={async () => ({ items: await fetchBatchItems(batch, statuses) })}
          columns={{
            'No.': (item) => item.position + 1,
            Item: (item) => item.label,
            Status: (item) => STATUS_LABELS[item.status],
            Message: (item) => item.message,
          }}
        />
      </div>
      <QueryState query={page} errorTitle="Failed to load the batch's items">
        {({ items, nextCursor }) => (
          <>
            <DataTable
              label="Items of the batch"
              columns={COLUMNS}
              rows={items}
              rowKey={(item) => String(item.position)}
              empty="No item has this status"
            />
            <CursorButtons
              isFirst={!cursor}
              next={nextCursor}
              onMove={(next) => setAddress({ status, cursor: next })}
            />
          </>
        )}
      </QueryState>
    </>
  );
}

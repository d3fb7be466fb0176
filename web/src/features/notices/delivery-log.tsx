import { useState } from 'react';
import { getDelivery, listDeliveries, type Delivery } from '#shared/notices/contracts';
import { MINUTE } from '#shared/time/durations';
import { callApi } from '../../lib/api';
import { useRead } from '../../lib/queries';
import { Badge, type Tone } from '../../ui/badge';
import { Button } from '../../ui/button';
import { DataTable, type Column } from '../../ui/data-table';
import { DateTime } from '../../ui/date-time';
import { Dialog } from '../../ui/dialog';
import { ExportButton } from '../../ui/export-button';
import { QueryState } from '../../ui/query-state';

const STATES: Record<Delivery['status'], [string, Tone]> = {
  pending: ['Queued', 'info'],
  delivered: ['Delivered', 'good'],
  failed: ['Failed', 'bad'],
  cancelled: ['Cancelled', 'neutral'],
};

function stateOf({ status, attempts }: Delivery): [string, Tone] {
  return status === 'pending' && attempts > 0 ? ['Retrying', 'warn'] : STATES[status];
}

function MessageDialog({ delivery, onClose }: { delivery: Delivery; onClose(): void }) {
  const message = useRead(getDelivery, { deliveryId: delivery.deliveryId });
  return (
    <Dialog
      title={delivery.subject}
      description={`To ${delivery.to}`}
      width={720}
      onClose={onClose}
    >
      <QueryState query={message} errorTitle="Failed to load the message">
        {({ text }) => <p className="whitespace-pre-wrap wrap-anywhere">{text}</p>}
      </QueryState>
    </Dialog>
  );
}

function columnsFor(open: (delivery: Delivery) => void): Column<Delivery>[] {
  return [
    {
      header: 'Time',
      cell: (row) => <DateTime at={row.createdAt} />,
    },
    { header: 'To', cell: (row) => <p className="min-w-48 wrap-anywhere">{row.to}</p> },
    {
      header: 'Message',
      cell: (row) => (
        <button
          type="button"
          onClick={() => open(row)}
          className="min-h-6 min-w-56 text-left text-accent wrap-anywhere hover:underline"
        >
          {row.subject}
        </button>
      ),
    },
    {
      header: 'Result',
      cell: (row) => {
        const [label, tone] = stateOf(row);
        return (
          <>
            <Badge tone={tone}>{label}</Badge>
            {row.error && <p className="min-w-40 text-xs text-muted wrap-anywhere">{row.error}</p>}
          </>
        );
      },
    },
    { header: 'Attempts', align: 'right', cell: (row) => row.attempts },
  ];
}

export function DeliveryLog({
  cursor,
  onCursor,
}: {
  cursor?: string;
  onCursor(cursor?: string): void;
}) {
  const log = useRead(listDeliveries, { cursor }, { keepPrevious: true, pollMs: MINUTE });
  const [opened, setOpened] = useState<Delivery | null>(null);
  const nextCursor = log.data?.nextCursor;
  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-2">
        <p className="text-muted">The last 30 days. A failed delivery is retried for a day.</p>
        <ExportButton<Delivery>
          name="notice-deliveries"
          columns={{
            Time: (row) => row.createdAt,
            To: (row) => row.to,
            Message: (row) => row.subject,
            Notices: (row) => row.noticeCount,
            Result: (row) => stateOf(row)[0],
            Attempts: (row) => row.attempts,
            Error: (row) => row.error,
          }}
          fetchPage={(paging) =>
            callApi(listDeliveries, { limit: paging.limit, cursor: paging.cursor })
          }
        />
      </div>
      <QueryState query={log} errorTitle="Failed to load deliveries">
        {({ items }) => (
          <DataTable
            label="Deliveries"
            columns={columnsFor(setOpened)}
            rows={items}
            rowKey={(row) => row.deliveryId}
            empty="Nothing has been sent yet"
          />
        )}
      </QueryState>
      <div className="flex justify-end gap-2">
        {cursor && <Button onClick={() => onCursor()}>Newest</Button>}
        {nextCursor && <Button onClick={() => onCursor(nextCursor)}>Older</Button>}
      </div>
      {opened && <MessageDialog delivery={opened} onClose={() => setOpened(null)} />}
    </>
  );
}

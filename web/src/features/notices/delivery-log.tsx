import { useState } from 'react';
import { getDelivery, listDeliveries, type Delivery } from '#shared/notices/contracts';
import { MINUTE } from '#shared/time/durations';
import { callApi } from '../../lib/api';
import { useRead } from '../../lib/queries';
import type { CursorProps } from '../../ui/cursor-buttons';
import type { Column } from '../../ui/data-table';
import { DateTime } from '../../ui/date-time';
import { Dialog } from '../../ui/dialog';
import { ExportButton } from '../../ui/export-button';
import { QueryState } from '../../ui/query-state';
import { deliveryState } from '../../widgets/deliveries/delivery-state';
import {
  DeliveryResult,
  DeliveryTable,
  OpenMessageButton,
} from '../../widgets/deliveries/delivery-table';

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
      cell: (row) => <OpenMessageButton name={row.subject} onClick={() => open(row)} />,
    },
    {
      header: 'Result',
      cell: (row) => (
        <DeliveryResult status={row.status} hasFailed={row.attempts > 0} error={row.error} />
      ),
    },
    { header: 'Attempts', align: 'right', cell: (row) => row.attempts },
  ];
}

export function DeliveryLog({ cursor, onCursor }: CursorProps) {
  const log = useRead(listDeliveries, { cursor }, { keepPrevious: true, pollMs: MINUTE });
  const [opened, setOpened] = useState<Delivery | null>(null);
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
            Result: (row) => deliveryState(row.status, row.attempts > 0).label,
            Attempts: (row) => row.attempts,
            Error: (row) => row.error,
          }}
          fetchPage={(paging) =>
            callApi(listDeliveries, { limit: paging.limit, cursor: paging.cursor })
          }
        />
      </div>
      <DeliveryTable
        query={log}
        errorTitle="Failed to load deliveries"
        label="Deliveries"
        columns={columnsFor(setOpened)}
        rowKey={(row) => row.deliveryId}
        cursor={cursor}
        onCursor={onCursor}
      />
      {opened && <MessageDialog delivery={opened} onClose={() => setOpened(null)} />}
    </>
  );
}

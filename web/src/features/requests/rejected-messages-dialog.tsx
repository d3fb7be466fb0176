import { useState } from 'react';
import { listRejectedMessages, type RejectedMessage } from '#shared/requests/contracts';
import { MAX_MESSAGE_BYTES } from '#shared/requests/messages';
import { callApi } from '../../lib/api';
import type { CsvColumns } from '../../lib/csv';
import { formatCount, formatDateTime } from '../../lib/format';
import { useRead } from '../../lib/queries';
import { Dialog, DialogActions } from '../../ui/dialog';
import { ExportButton } from '../../ui/export-button';
import { Pagination } from '../../ui/pagination';
import { EmptyState, QueryState } from '../../ui/query-state';

const PAGE_SIZE = 10;
const LARGEST_PAGE = 50;

const CSV_COLUMNS: CsvColumns<RejectedMessage> = {
  Sent: (row) => row.sentAt,
  'Request ID': (row) => row.requestId,
  Reason: (row) => row.reason,
  Bytes: (row) => row.bytes,
  Message: (row) => row.body,
};

function Rejection({ message }: { message: RejectedMessage }) {
  const { reason, requestId, sentAt, body, bytes } = message;
  return (
    <li className="grid grid-cols-1 gap-1 py-3 wrap-anywhere">
      <p className="font-medium">{reason}</p>
      <p className="text-xs text-muted">
        {formatDateTime(sentAt)} · {requestId ?? 'No request id'}
      </p>
      <details>
        <summary className="cursor-pointer text-xs text-accent">
          {`Message (${formatCount(bytes)} bytes${bytes > MAX_MESSAGE_BYTES ? ', cut short' : ''})`}
        </summary>
        <pre
          tabIndex={0}
          className="mt-1 max-h-48 overflow-auto rounded bg-raised p-2 text-xs whitespace-pre-wrap"
        >
          {body}
        </pre>
      </details>
    </li>
  );
}

export function RejectedMessagesDialog({ onClose }: { onClose(): void }) {
  const [page, setPage] = useState(1);
  const query = useRead(
    listRejectedMessages,
    { page, limit: PAGE_SIZE },
    { keepPrevious: true, staleMs: 0 },
  );
  return (
    <Dialog
      title="Rejected messages"
      description="Queue messages, of any type, that were not valid requests. Their sender was told why."
      width={680}
      onClose={onClose}
    >
      <QueryState query={query} errorTitle="Failed to fetch rejected messages">
        {({ items, total, page: shown }) =>
          total === 0 ? (
            <EmptyState title="No message has been rejected" />
          ) : (
            <>
              <ul className="divide-y border-y">
                {items.map((message) => (
                  <Rejection key={message.messageId} message={message} />
                ))}
              </ul>
              <Pagination
                page={shown}
                pageSize={PAGE_SIZE}
                total={total}
                noun="messages"
                onPage={setPage}
              />
              <DialogActions>
                <ExportButton
                  name="rejected-messages"
                  columns={CSV_COLUMNS}
                  limit={LARGEST_PAGE}
                  fetchPage={(paging) => callApi(listRejectedMessages, paging)}
                />
              </DialogActions>
            </>
          )
        }
      </QueryState>
    </Dialog>
  );
}

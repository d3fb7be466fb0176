import { useState } from 'react';
import { MINUTE } from '#shared/time/durations';
import {
  listWebhookMessages,
  replayWebhookMessage,
  testEventWebhook,
  type WebhookMessage,
} from '#shared/webhooks/contracts';
import { paths } from '../../lib/paths';
import { useCommand, useRead } from '../../lib/queries';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import { DataTable, type Column } from '../../ui/data-table';
import { DateTime } from '../../ui/date-time';
import { Dialog, DialogActions } from '../../ui/dialog';
import { Page } from '../../ui/page';
import { QueryState } from '../../ui/query-state';

function Result({ status, attempts, nextAttemptAt }: WebhookMessage) {
  if (status === 'delivered') return <Badge tone="good">Delivered</Badge>;
  const error = attempts.at(-1)?.error;
  const pending = error ? <Badge tone="warn">Retrying</Badge> : <Badge tone="info">Queued</Badge>;
  return (
    <div className="min-w-44">
      {status === 'failed' ? <Badge tone="bad">Failed</Badge> : pending}
      <p className="text-xs text-muted wrap-anywhere">
        {error ?? (status === 'failed' && 'Its turn did not come within three days')}
      </p>
      {error && nextAttemptAt && (
        <p className="text-xs text-muted">
          Next from <DateTime at={nextAttemptAt} />
        </p>
      )}
    </div>
  );
}

function MessageDialog({ message, onClose }: { message: WebhookMessage; onClose(): void }) {
  const { webhookId, messageId, type, attempts, body } = message;
  const replay = useCommand(replayWebhookMessage, {
    success: 'It goes out again within a minute',
    failure: 'Failed to replay the message',
  });
  return (
    <Dialog
      title={type}
      description="A replay keeps the message's id."
      width={720}
      onClose={onClose}
    >
      <DataTable
        label="Attempts"
        columns={[
          { header: 'Time', cell: (row) => <DateTime at={row.at} /> },
          { header: 'Result', cell: (row) => row.error ?? 'Delivered' },
        ]}
        rows={attempts}
        rowKey={(row) => row.at}
        empty="Not tried yet"
      />
      <pre className="rounded-md border bg-raised p-2.5 font-mono text-xs whitespace-pre-wrap wrap-anywhere">
        {JSON.stringify(JSON.parse(body), null, 2)}
      </pre>
      <DialogActions>
        <Button
          variant="primary"
          busy={replay.isPending}
          onClick={() => replay.mutate({ webhookId, messageId }, { onSuccess: onClose })}
        >
          Replay
        </Button>
      </DialogActions>
    </Dialog>
  );
}

function columnsFor(open: (messageId: string) => void): Column<WebhookMessage>[] {
  return [
    {
      header: 'Event',
      cell: (row) => (
        <button
          type="button"
          onClick={() => open(row.messageId)}
          className="min-h-6 text-left text-accent hover:underline"
        >
          {row.type}
        </button>
      ),
    },
    { header: 'Result', cell: (row) => <Result {...row} /> },
    { header: 'Queued', cell: (row) => <DateTime at={row.createdAt} /> },
    { header: 'Attempts', align: 'right', cell: (row) => row.attempts.length },
  ];
}

interface MessageLogProps {
  webhookId: string;
  cursor?: string;
  onCursor(cursor?: string): void;
}

export function MessageLog({ webhookId, cursor, onCursor }: MessageLogProps) {
  const log = useRead(
    listWebhookMessages,
    { webhookId, cursor },
    { keepPrevious: true, pollMs: MINUTE },
  );
  const test = useCommand(testEventWebhook, {
    success: 'A test goes out within a minute',
    failure: 'Failed to send a test',
  });
  const [openedId, setOpenedId] = useState<string | null>(null);
  const opened = log.data?.items.find(({ messageId }) => messageId === openedId);
  const nextCursor = log.data?.nextCursor;
  return (
    <Page
      title="Webhook Messages"
      description={
        <p className="wrap-anywhere">
          {log.data && `To ${log.data.webhook.address}, in the last 30 days.`}
        </p>
      }
      back={{ to: paths.webhooks, label: 'Back to Event Webhooks' }}
      actions={
        <Button busy={test.isPending} onClick={() => test.mutate({ webhookId })}>
          Send Test
        </Button>
      }
    >
      <QueryState query={log} errorTitle="Failed to load messages">
        {({ items }) => (
          <DataTable
            label="Messages"
            columns={columnsFor(setOpenedId)}
            rows={items}
            rowKey={(row) => row.messageId}
            empty="Nothing has been sent yet"
          />
        )}
      </QueryState>
      <div className="flex justify-end gap-2">
        {cursor && <Button onClick={() => onCursor()}>Newest</Button>}
        {nextCursor && <Button onClick={() => onCursor(nextCursor)}>Older</Button>}
      </div>
      {opened && <MessageDialog message={opened} onClose={() => setOpenedId(null)} />}
    </Page>
  );
}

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
import { Button } from '../../ui/button';
import type { CursorProps } from '../../ui/cursor-buttons';
import { DataTable, type Column } from '../../ui/data-table';
import { DateTime } from '../../ui/date-time';
import { Dialog, DialogActions } from '../../ui/dialog';
import { Page } from '../../ui/page';
import {
  DeliveryResult,
  DeliveryTable,
  OpenMessageButton,
} from '../../widgets/deliveries/delivery-table';

function Result({ status, attempts, nextAttemptAt }: WebhookMessage) {
  const error = status === 'delivered' ? null : attempts.at(-1)?.error;
  const untried = status === 'failed' ? 'Its turn did not come within three days' : null;
  return (
    <DeliveryResult status={status} hasFailed={Boolean(error)} error={error ?? untried}>
      {error && nextAttemptAt && (
        <p className="text-xs text-muted">
          Next from <DateTime at={nextAttemptAt} />
        </p>
      )}
    </DeliveryResult>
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
      cell: (row) => <OpenMessageButton name={row.type} onClick={() => open(row.messageId)} />,
    },
    { header: 'Result', cell: (row) => <Result {...row} /> },
    { header: 'Queued', cell: (row) => <DateTime at={row.createdAt} /> },
    { header: 'Attempts', align: 'right', cell: (row) => row.attempts.length },
  ];
}

export function MessageLog({ webhookId, cursor, onCursor }: CursorProps & { webhookId: string }) {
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
      <DeliveryTable
        query={log}
        errorTitle="Failed to load messages"
        label="Messages"
        columns={columnsFor(setOpenedId)}
        rowKey={(row) => row.messageId}
        cursor={cursor}
        onCursor={onCursor}
      />
      {opened && <MessageDialog message={opened} onClose={() => setOpenedId(null)} />}
    </Page>
  );
}

import { Mail, Plus, Webhook } from 'lucide-react';
import { useState } from 'react';
import {
  addWebhook,
  listRecipients,
  removeRecipient,
  sendTestNotice,
  type ListedRecipient,
} from '#shared/notices/contracts';
import { FORMAT_LABELS, formatOf, KIND_LABELS } from '#shared/notices/notice';
import { callApi } from '../../lib/api';
import { useCommand, useRead } from '../../lib/queries';
import { useCanCall } from '../../lib/session';
import { ActionMenu } from '../../ui/action-menu';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import type { Column } from '../../ui/data-table';
import { ConfirmDialog } from '../../ui/dialog';
import { ExportButton } from '../../ui/export-button';
import { Notice } from '../../ui/notice';
import { PagedTable } from '../../ui/paged-table';
import { EmptyState } from '../../ui/query-state';
import { SearchBox } from '../../ui/search-box';
import type { ListProps } from './list-props';
import { AddRecipientDialog, EditRecipientDialog } from './recipient-dialogs';

type Task =
  | { kind: 'add'; channel: ListedRecipient['channel'] }
  | { kind: 'edit' | 'remove'; recipient: ListedRecipient };

function labelsOf({ kinds, offlineMinutes }: ListedRecipient): string[] {
  return kinds.map((kind) =>
    kind === 'offline' ? `Offline for ${offlineMinutes} min` : KIND_LABELS[kind],
  );
}

function RemoveDialog({ recipient, onClose }: { recipient: ListedRecipient; onClose(): void }) {
  const remove = useCommand(removeRecipient, { success: 'Recipient removed' });
  return (
    <ConfirmDialog
      title={`Remove ${recipient.address}?`}
      description="It gets no more notices, including any that are waiting for a retry."
      confirmLabel="Remove"
      isDangerous
      busy={remove.isPending}
      error={remove.error}
      onConfirm={() =>
        remove.mutate({ recipientId: recipient.recipientId }, { onSuccess: onClose })
      }
      onClose={onClose}
    />
  );
}

function RowActions({ recipient, start }: { recipient: ListedRecipient; start(task: Task): void }) {
  const canSetWebhooks = useCanCall(addWebhook);
  const test = useCommand(sendTestNotice, {
    success: 'A test goes out within a minute. See Deliveries for the result.',
    failure: 'Failed to send a test',
  });
  if (recipient.channel === 'webhook' && !canSetWebhooks) {
    return <span className="text-xs text-muted">Admins only</span>;
  }
  return (
    <ActionMenu
      label={`Actions for ${recipient.address}`}
      items={[
        { label: 'Edit', onSelect: () => start({ kind: 'edit', recipient }) },
        { label: 'Send Test', onSelect: () => test.mutate({ recipientId: recipient.recipientId }) },
        {
          label: 'Remove',
          isDangerous: true,
          onSelect: () => start({ kind: 'remove', recipient }),
        },
      ]}
    />
  );
}

function columnsFor(start: (task: Task) => void): Column<ListedRecipient>[] {
  return [
    {
      header: 'Recipient',
      cell: (row) => {
        const { channel, address } = row;
        const format = formatOf(row);
        const Icon = channel === 'email' ? Mail : Webhook;
        return (
          <p className="flex min-w-56 items-center gap-2 font-medium wrap-anywhere">
            <Icon aria-hidden className="size-4 shrink-0 text-muted" />
            {address}
            {format !== 'json' && <Badge>{FORMAT_LABELS[format]}</Badge>}
          </p>
        );
      },
    },
    {
      header: 'Lines',
      cell: (row) => <p className="min-w-32 wrap-anywhere">{row.clientName ?? 'All (staff)'}</p>,
    },
    {
      header: 'Notices',
      cell: (row) => (
        <div className="flex min-w-72 flex-wrap gap-1 py-1">
          {labelsOf(row).map((label) => (
            <Badge key={label}>{label}</Badge>
          ))}
        </div>
      ),
    },
    {
      header: 'Actions',
      align: 'right',
      cell: (row) => <RowActions recipient={row} start={start} />,
    },
  ];
}

export function RecipientList({ filter, onChange }: ListProps) {
  const list = useRead(listRecipients, filter, { keepPrevious: true });
  const canSetWebhooks = useCanCall(addWebhook);
  const [task, setTask] = useState<Task | null>(null);
  const close = () => setTask(null);
  const lacksSender = list.data?.canSendMail === false;
  return (
    <>
      <div className="flex flex-wrap justify-between gap-2">
        <SearchBox
          value={filter.search}
          onChange={(search) => onChange({ search })}
          placeholder="Search by address or client..."
        />
        <div className="flex flex-wrap gap-2">
          <ExportButton<ListedRecipient>
            name="notice-recipients"
            columns={{
              Address: (row) => row.address,
              Channel: (row) => row.channel,
              Client: (row) => row.clientName,
              Notices: (row) => labelsOf(row).join('; '),
            }}
            fetchPage={(paging) => callApi(listRecipients, { ...filter, ...paging })}
          />
          {canSetWebhooks && (
            <Button icon={Plus} onClick={() => setTask({ kind: 'add', channel: 'webhook' })}>
              Add Webhook
            </Button>
          )}
          <Button
            variant="primary"
            icon={Plus}
            disabled={lacksSender}
            onClick={() => setTask({ kind: 'add', channel: 'email' })}
          >
            Add E-mail
          </Button>
        </div>
      </div>
      {lacksSender && (
        <Notice tone="warn" title="E-mail is not set up">
          Deploy with the sesSender setting to send notices by e-mail. Webhooks work without it.
        </Notice>
      )}
      <PagedTable
        query={list}
        errorTitle="Failed to load recipients"
        label="Recipients"
        columns={columnsFor(setTask)}
        rowKey={(row) => row.recipientId}
        empty={
          filter.search ? (
            'No recipients match'
          ) : (
            <EmptyState title="Nobody is told yet">
              Add an address to hear of an outage before the customer calls.
            </EmptyState>
          )
        }
        noun="recipients"
        pageSize={filter.limit}
        onPaging={onChange}
      />
      {task?.kind === 'add' && <AddRecipientDialog channel={task.channel} onClose={close} />}
      {task?.kind === 'edit' && <EditRecipientDialog recipient={task.recipient} onClose={close} />}
      {task?.kind === 'remove' && <RemoveDialog recipient={task.recipient} onClose={close} />}
    </>
  );
}

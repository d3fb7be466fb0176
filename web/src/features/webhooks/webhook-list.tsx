import { Plus } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'react-router-dom';
import { MINUTE } from '#shared/time/durations';
import { listEventWebhooks, type ListedWebhook } from '#shared/webhooks/contracts';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { ActionMenu } from '../../ui/action-menu';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import type { Column } from '../../ui/data-table';
import { Page } from '../../ui/page';
import { PagedTable } from '../../ui/paged-table';
import { EmptyState } from '../../ui/query-state';
import { SearchBox } from '../../ui/search-box';
import { AddWebhookDialog, EditWebhookDialog, RemoveWebhookDialog } from './webhook-dialogs';

type Task = { kind: 'add' } | { kind: 'edit' | 'remove'; webhook: ListedWebhook };

function State({ error, hasWaiting }: ListedWebhook) {
  if (!error)
    return <Badge tone={hasWaiting ? 'info' : 'neutral'}>{hasWaiting ? 'Waiting' : 'Empty'}</Badge>;
  return (
    <>
      <Badge tone="bad">Failing</Badge>
      <p className="min-w-40 text-xs text-muted wrap-anywhere">{error}</p>
    </>
  );
}

function columnsFor(start: (task: Task) => void): Column<ListedWebhook>[] {
  return [
    {
      header: 'Address',
      cell: ({ webhookId, address }) => (
        <Link
          to={`${paths.webhooks}?webhook=${webhookId}`}
          className="block min-w-56 py-1 font-medium text-accent wrap-anywhere hover:underline"
        >
          {address}
        </Link>
      ),
    },
    {
      header: 'Client',
      cell: (row) => <p className="min-w-32 wrap-anywhere">{row.clientName ?? 'All clients'}</p>,
    },
    { header: 'Event Types', align: 'right', cell: (row) => row.types.length },
    { header: 'Queue', cell: (row) => <State {...row} /> },
    {
      header: 'Actions',
      align: 'right',
      cell: (webhook) => (
        <ActionMenu
          label={`Actions for ${webhook.address}`}
          items={[
            { label: 'Edit', onSelect: () => start({ kind: 'edit', webhook }) },
            {
              label: 'Remove',
              isDangerous: true,
              onSelect: () => start({ kind: 'remove', webhook }),
            },
          ]}
        />
      ),
    },
  ];
}

interface WebhookListProps {
  filter: { search: string; page: number; limit: number };
  onChange(changes: { search?: string; page?: number; pageSize?: number }): void;
}

export function WebhookList({ filter, onChange }: WebhookListProps) {
  const list = useRead(listEventWebhooks, filter, { keepPrevious: true, pollMs: MINUTE });
  const [task, setTask] = useState<Task | null>(null);
  const close = () => setTask(null);
  return (
    <Page
      title="Event Webhooks"
      description="One signed message for each event. Open an address to see its attempts."
      back={{ to: paths.configs, label: 'Back to Configurations' }}
      actions={
        <Button variant="primary" icon={Plus} onClick={() => setTask({ kind: 'add' })}>
          Add Webhook
        </Button>
      }
    >
      <div className="flex">
        <SearchBox
          value={filter.search}
          onChange={(search) => onChange({ search })}
          placeholder="Search by address or client..."
        />
      </div>
      <PagedTable
        query={list}
        errorTitle="Failed to load webhooks"
        label="Event webhooks"
        columns={columnsFor(setTask)}
        rowKey={(row) => row.webhookId}
        empty={
          filter.search ? (
            'No webhooks match'
          ) : (
            <EmptyState title="No system is told yet">
              Add the address of a CRM or an accounting system. For Slack, Teams, Google Chat and
              Discord, use Notices.
            </EmptyState>
          )
        }
        noun="webhooks"
        pageSize={filter.limit}
        onPaging={onChange}
      />
      {task?.kind === 'add' && <AddWebhookDialog onClose={close} />}
      {task?.kind === 'edit' && <EditWebhookDialog webhook={task.webhook} onClose={close} />}
      {task?.kind === 'remove' && <RemoveWebhookDialog webhook={task.webhook} onClose={close} />}
    </Page>
  );
}

import { useState } from 'react';
import * as z from 'zod';
import {
  addTerminal,
  listSubscriptions,
  removeTerminal,
  type Subscription,
} from '#shared/terminals/contracts';
import { MINUTE } from '#shared/time/durations';
import { useAddressState } from '../../lib/address-state';
import { callApi } from '../../lib/api';
import { listAddress } from '../../lib/list-address';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { useCanCall } from '../../lib/session';
import { ActionMenu } from '../../ui/action-menu';
import { Badge } from '../../ui/badge';
import { Switch } from '../../ui/controls';
import { CopyId } from '../../ui/copy-id';
import type { Column } from '../../ui/data-table';
import { ExportButton } from '../../ui/export-button';
import { Page } from '../../ui/page';
import { PagedTable } from '../../ui/paged-table';
import { PAGE_SIZES } from '../../ui/pagination';
import { LineLink } from '../../ui/row-link';
import { SearchBox } from '../../ui/search-box';
import { StatusBadge } from '../../widgets/lines/status-badge';
import { AddTerminalDialog } from './add-terminal-dialog';
import { KitName } from './kit-name';
import { RemoveTerminalDialog } from './remove-terminal-dialog';

const addressSchema = z.object({
  ...listAddress(25),
  withoutTerminals: z.stringbool().catch(false),
});

interface Task {
  kind: 'add' | 'remove' | 'finish';
  line: Subscription;
}

function Terminals({ line }: { line: Subscription }) {
  const { terminals, partialRemovals, isSuspended } = line;
  if (isSuspended && terminals.length === 0) return <StatusBadge status="suspended" />;
  const staying = terminals.filter(
    (kit) => !partialRemovals.some((each) => each.terminalId === kit.terminalId),
  );
  if (staying.length + partialRemovals.length === 0)
    return <span className="text-muted">No terminals</span>;
  return (
    <ul className="grid gap-1">
      {[...staying, ...partialRemovals].map((kit) => (
        <li key={kit.terminalId} className="flex items-center gap-2">
          <KitName kit={kit} />
          {partialRemovals.includes(kit) && <Badge tone="warn">Partial Removal</Badge>}
        </li>
      ))}
    </ul>
  );
}

function ConfigureMenu({ line, start }: { line: Subscription; start(task: Task): void }) {
  const canAdd = useCanCall(addTerminal);
  const canRemove = useCanCall(removeTerminal);
  const item = (label: string, kind: Task['kind']) => ({
    label,
    onSelect: () => start({ kind, line }),
  });
  const items = [
    {
      ...item(canAdd ? 'Add Starlink' : 'Add Starlink (Admin Only)', 'add'),
      disabled: !canAdd || !line.active,
    },
    ...(canRemove && line.terminals.length > 0
      ? [{ ...item('Remove Starlink', 'remove'), isDangerous: true }]
      : []),
    ...(canRemove && line.partialRemovals.length > 0 ? [item('Finish Removal', 'finish')] : []),
  ];
  return <ActionMenu label="Configure" showLabel items={items} />;
}

function columnsFor(start: (task: Task) => void): Column<Subscription>[] {
  return [
    {
      header: 'Service Line',
      cell: (line) => <LineLink line={line} />,
    },
    { header: 'Service Line Number', cell: (line) => <CopyId id={line.serviceLineNumber} /> },
    {
      header: 'Client',
      cell: (line) => line.clientName ?? <span className="text-muted">Unassigned</span>,
    },
    {
      header: 'Status',
      cell: (line) => (line.active ? <Badge tone="good">Active</Badge> : <Badge>Inactive</Badge>),
    },
    { header: 'Terminals', cell: (line) => <Terminals line={line} /> },
    {
      header: 'Actions',
      align: 'right',
      cell: (line) => <ConfigureMenu line={line} start={start} />,
    },
  ];
}

function LinesPage({ title }: { title: string }) {
  const [{ pageSize, ...filter }, update] = useAddressState(addressSchema);
  const lines = useRead(
    listSubscriptions,
    { ...filter, limit: pageSize },
    { keepPrevious: true, pollMs: MINUTE },
  );
  const [task, setTask] = useState<Task | null>(null);
  const close = () => setTask(null);
  const isFiltered = filter.search !== '' || filter.withoutTerminals;

  return (
    <Page
      title={title}
      description="Add and remove the terminals of each service line."
      actions={
        <ExportButton
          name="subscriptions"
          fetchPage={(paging) => callApi(listSubscriptions, { ...filter, ...paging })}
          columns={{
            'Service Line': (row) => row.nickname,
            'Service Line Number': (row) => row.serviceLineNumber,
            Client: (row) => row.clientName,
            Active: (row) => row.active,
            Terminals: (row) =>
              row.terminals.map((kit) => kit.kitSerial ?? kit.terminalId).join(' '),
          }}
        />
      }
      back={{ to: paths.billing, label: 'Back to Billing' }}
    >
      <div className="flex flex-wrap items-center gap-4">
        <SearchBox
          value={filter.search}
          onChange={(search) => update({ search })}
          placeholder="Search by line, client or kit..."
        />
        <Switch
          label="Only service lines with no terminals"
          checked={filter.withoutTerminals}
          onChange={(withoutTerminals) => update({ withoutTerminals })}
        />
      </div>
      <PagedTable
        query={lines}
        errorTitle="Error loading service lines. Please try again."
        label="Service lines"
        columns={columnsFor(setTask)}
        rowKey={(line) => line.serviceLineNumber}
        empty={isFiltered ? 'No matching service lines found.' : 'No service lines found.'}
        noun="service lines"
        pageSize={pageSize}
        pageSizes={PAGE_SIZES}
        onPaging={update}
      />
      {task?.kind === 'add' && <AddTerminalDialog line={task.line} onClose={close} />}
      {task && task.kind !== 'add' && (
        <RemoveTerminalDialog
          line={task.line}
          isFinishing={task.kind === 'finish'}
          onClose={close}
        />
      )}
    </Page>
  );
}

export function SubscriptionsPage() {
  return <LinesPage title="Subscriptions Management" />;
}

export function ActivationsPage() {
  return <LinesPage title="Activations Management" />;
}

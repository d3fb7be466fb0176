import { CalendarX, Plus, Trash2 } from 'lucide-react';
import { useState } from 'react';
import * as z from 'zod';
import {
  endAttachment,
  listAttachments,
  removeAttachment,
} from '#shared/statements/price-contracts';
import { toIso } from '#shared/time/durations';
import { useAddressState } from '../../lib/address-state';
import { callApi } from '../../lib/api';
import type { CsvColumns } from '../../lib/csv';
import { formatUtcDate, lineName } from '../../lib/format';
import { listAddress } from '../../lib/list-address';
import { useCommand, useRead } from '../../lib/queries';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import type { Column } from '../../ui/data-table';
import { ConfirmDialog } from '../../ui/dialog';
import { ExportButton } from '../../ui/export-button';
import { PagedTable } from '../../ui/paged-table';
import { SearchBox } from '../../ui/search-box';
import { FormDialog } from '../../widgets/form/form';
import { DateInput } from '../../widgets/form/inputs';
import { useForm } from '../../widgets/form/use-form';
import { AttachDialog } from './attach-dialog';

type Row = z.output<typeof listAttachments.output>['items'][number];
type Task = { kind: 'attach' } | { kind: 'end' | 'remove'; row: Row };

const addressSchema = z.object(listAddress(25));

const CSV: CsvColumns<Row> = {
  Client: (row) => row.clientName,
  'Service Line': (row) => row.serviceLineNumber,
  Name: (row) => row.nickname,
  Item: (row) => row.itemName,
  Billing: (row) => row.billing,
  Quantity: (row) => row.quantity,
  'First Day': (row) => row.firstDay,
  'Last Day': (row) => row.lastDay,
  'Replaces Plan': (row) => (row.replacesPlan ? 'yes' : 'no'),
};

const refOf = ({ serviceLineNumber, itemId, firstDay }: Row) => ({
  serviceLineNumber,
  itemId,
  firstDay,
});
const nameOf = (row: Row) => `${row.itemName} on ${lineName(row)}`;

function whenCharged({ billing, firstDay, lastDay, quantity }: Row): string {
  if (billing === 'one_off') return `${quantity} on ${formatUtcDate(firstDay)}`;
  return `Monthly from ${formatUtcDate(firstDay)}${lastDay ? ` to ${formatUtcDate(lastDay)}` : ''}`;
}

function columnsFor(start: (task: Task) => void): Column<Row>[] {
  return [
    { header: 'Line', cell: (row) => <p className="min-w-32 font-medium">{lineName(row)}</p> },
    { header: 'Client', cell: (row) => row.clientName },
    {
      header: 'Item',
      cell: (row) => (
        <>
          {row.itemName} {row.replacesPlan && <Badge>Replaces plan</Badge>}
        </>
      ),
    },
    {
      header: 'Charged',
      cell: (row) => <span className="whitespace-nowrap">{whenCharged(row)}</span>,
    },
    {
      header: 'Actions',
      align: 'right',
      cell: (row) => (
        <>
          {row.billing === 'monthly' && (
            <Button
              variant="ghost"
              icon={CalendarX}
              aria-label={`End ${nameOf(row)}`}
              onClick={() => start({ kind: 'end', row })}
            />
          )}
          <Button
            variant="ghost"
            icon={Trash2}
            aria-label={`Remove ${nameOf(row)}`}
            onClick={() => start({ kind: 'remove', row })}
          />
        </>
      ),
    },
  ];
}

function EndDialog({ row, onClose }: { row: Row; onClose(): void }) {
  const [today] = useState(() => toIso(Date.now()).slice(0, 10));
  const form = useForm(endAttachment, {
    initial: { ...refOf(row), lastDay: row.lastDay ?? today },
    ignoresEnter: true,
    success: `Ended ${nameOf(row)}`,
    onDone: onClose,
  });
  return (
    <FormDialog
      form={form}
      title={`End ${nameOf(row)}?`}
      description="It is charged up to and including its last day."
      submitLabel="End Item"
      onClose={onClose}
    >
      <DateInput form={form} name="lastDay" label="Last Day" />
    </FormDialog>
  );
}

function RemoveDialog({ row, onClose }: { row: Row; onClose(): void }) {
  const remove = useCommand(removeAttachment, { success: `Removed ${nameOf(row)}` });
  return (
    <ConfirmDialog
      title={`Remove ${nameOf(row)}?`}
      description="This is for a mistake: whatever was already billed for it is credited on the next statement."
      confirmLabel="Remove"
      isDangerous
      busy={remove.isPending}
      error={remove.error}
      onConfirm={() => remove.mutate(refOf(row), { onSuccess: onClose })}
      onClose={onClose}
    />
  );
}

export function AttachmentsTab() {
  const [{ search, page, pageSize }, setAddress] = useAddressState(addressSchema);
  const [task, setTask] = useState<Task | null>(null);
  const close = () => setTask(null);
  const attached = useRead(
    listAttachments,
    { search, page, limit: pageSize },
    { keepPrevious: true },
  );
  return (
    <>
      <div className="flex flex-wrap justify-between gap-2">
        <SearchBox
          value={search}
          placeholder="Search attached items..."
          onChange={(text) => setAddress({ search: text })}
        />
        <div className="flex flex-wrap gap-2">
          <ExportButton
            name="attached-items"
            columns={CSV}
            fetchPage={(paging) => callApi(listAttachments, { search, ...paging })}
          />
          <Button variant="primary" icon={Plus} onClick={() => setTask({ kind: 'attach' })}>
            Attach Item
          </Button>
        </div>
      </div>
      <PagedTable
        query={attached}
        errorTitle="Failed to load attached items"
        label="Attached items"
        columns={columnsFor(setTask)}
        rowKey={(row) => row.serviceLineNumber + row.itemId + row.firstDay}
        empty={search ? 'No items match your search' : 'No items are attached to lines'}
        noun="items"
        pageSize={pageSize}
        onPaging={setAddress}
      />
      {task?.kind === 'attach' && <AttachDialog onClose={close} />}
      {task?.kind === 'end' && <EndDialog row={task.row} onClose={close} />}
      {task?.kind === 'remove' && <RemoveDialog row={task.row} onClose={close} />}
    </>
  );
}

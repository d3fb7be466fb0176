import { useState } from 'react';
import * as z from 'zod';
import { additionStatusSchema, listKitAdditions, type Addition } from '#shared/terminals/contracts';
import { MINUTE, SECOND } from '#shared/time/durations';
import { useAddressState } from '../../lib/address-state';
import { callApi } from '../../lib/api';
import { formatDateTime } from '../../lib/format';
import { listAddress } from '../../lib/list-address';
import { useRead } from '../../lib/queries';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { CopyId } from '../../ui/copy-id';
import type { Column } from '../../ui/data-table';
import { Dialog } from '../../ui/dialog';
import { ExportButton } from '../../ui/export-button';
import { FilterButtons } from '../../ui/filter-buttons';
import { PagedTable } from '../../ui/paged-table';
import { Facts } from '../../ui/stat';
import { AdditionBadge, RESULT_COLUMNS, resultOf, STATUS_LABELS } from './addition-status';

const addressSchema = z.object({
  ...listAddress(25),
  status: z.enum(['all', ...additionStatusSchema.options]).catch('all'),
});

function starlinkAnswer({ status, starlinkStatus, sentDeviceId }: Addition): string {
  if (starlinkStatus !== null) return `HTTP ${starlinkStatus}`;
  if (status === 'completed') return 'Accepted';
  return sentDeviceId ? 'No answer' : 'Not asked';
}

function AdditionDialog({ addition, onClose }: { addition: Addition; onClose(): void }) {
  const { initiatedBy, terminal, completedAt, sentDeviceId } = addition;
  const id = (value?: string | null) => (value ? <CopyId id={value} /> : 'Not known');
  return (
    <Dialog title="Addition Details" description={addition.device} width={560} onClose={onClose}>
      <Facts
        facts={[
          ['Status', <AdditionBadge key="status" status={addition.status} />],
          ['Result', resultOf(addition)],
          ['Account', id(addition.accountNumber)],
          ['Initiated by', [...new Set([initiatedBy.name, initiatedBy.email])].join(', ')],
          ['Created', formatDateTime(addition.createdAt)],
          ['Finished', completedAt ? formatDateTime(completedAt) : 'Not yet'],
          [
            'Request',
            sentDeviceId ? (
              <code key="request" className="text-xs">
                {JSON.stringify({ deviceId: sentDeviceId })}
              </code>
            ) : (
              'Not sent'
            ),
          ],
          ["Starlink's answer", starlinkAnswer(addition)],
          ['Terminal ID', id(terminal?.terminalId)],
          ['Kit serial', id(terminal?.kitSerial)],
          ['Dish serial', id(terminal?.dishSerial)],
        ]}
      />
    </Dialog>
  );
}

export function AdditionHistory() {
  const [{ status, page, pageSize }, update] = useAddressState(addressSchema);
  const [opened, setOpened] = useState<Addition | null>(null);
  const filter = { status: status === 'all' ? undefined : status };
  const history = useRead(
    listKitAdditions,
    { ...filter, page, limit: pageSize },
    {
      keepPrevious: true,
      pollMs: (data) =>
        data && data.counts.pending + data.counts.processing > 0 ? 3 * SECOND : MINUTE,
    },
  );
  const statuses = additionStatusSchema.options.map((value) => ({
    value,
    label: STATUS_LABELS[value],
    count: history.data?.counts[value],
  }));
  const columns: Column<Addition>[] = [
    ...RESULT_COLUMNS,
    { header: 'Initiated By', cell: (addition) => addition.initiatedBy.name },
    {
      header: 'Created',
      cell: (addition) => (
        <span className="whitespace-nowrap">{formatDateTime(addition.createdAt)}</span>
      ),
    },
    {
      header: 'Actions',
      align: 'right',
      cell: (addition) => (
        <Button
          variant="ghost"
          aria-label={`Details of ${addition.device}`}
          onClick={() => setOpened(addition)}
        >
          Details
        </Button>
      ),
    },
  ];
  const current =
    history.data?.items.find((each) => each.additionId === opened?.additionId) ?? opened;

  return (
    <Card
      title="Addition History"
      actions={
        <>
          <FilterButtons
            label="Status"
            options={[{ value: 'all', label: 'All' }, ...statuses]}
            value={status}
            onChange={(next) => update({ status: next })}
          />
          <ExportButton
            name="kit-additions"
            fetchPage={(paging) => callApi(listKitAdditions, { ...filter, ...paging })}
            columns={{
              Device: (row) => row.device,
              Status: (row) => row.status,
              Result: resultOf,
              Account: (row) => row.accountNumber,
              'Initiated By': (row) => row.initiatedBy.name,
              Created: (row) => row.createdAt,
            }}
          />
        </>
      }
    >
      <PagedTable
        query={history}
        errorTitle="Failed to fetch additions history"
        label="Addition history"
        columns={columns}
        rowKey={(addition) => addition.additionId}
        empty={status === 'all' ? 'No kits have been added yet.' : 'No additions have this status.'}
        noun="additions"
        pageSize={pageSize}
        pageSizes={[10, 25, 50, 100]}
        onPaging={update}
      />
      {current && <AdditionDialog addition={current} onClose={() => setOpened(null)} />}
    </Card>
  );
}

import { useState } from 'react';
import * as z from 'zod';
import { additionStatusSchema, listKitAdditions, type Addition } from '#shared/terminals/contracts';
import { MINUTE, SECOND } from '#shared/time/durations';
import { useAddressState } from '../../lib/address-state';
import { callApi } from '../../lib/api';
import { listAddress } from '../../lib/list-address';
import { useRead } from '../../lib/queries';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import type { Column } from '../../ui/data-table';
import { DateTime } from '../../ui/date-time';
import { ExportButton } from '../../ui/export-button';
import { FilterButtons } from '../../ui/filter-buttons';
import { PagedTable } from '../../ui/paged-table';
import { AdditionDialog } from './addition-dialog';
import { RESULT_COLUMNS, resultOf, STATUS_LABELS } from './addition-status';

const addressSchema = z.object({
  ...listAddress(25),
  status: z.enum(['all', ...additionStatusSchema.options]).catch('all'),
});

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
  const total = history.data && statuses.reduce((sum, { count = 0 }) => sum + count, 0);
  const columns: Column<Addition>[] = [
    ...RESULT_COLUMNS,
    { header: 'Initiated By', cell: (addition) => addition.initiatedBy.name },
    {
      header: 'Created',
      cell: (addition) => <DateTime at={addition.createdAt} />,
    },
    {
      header: 'Actions',
      align: 'right',
      cell: (addition) => (
        <Button aria-label={`Details of ${addition.device}`} onClick={() => setOpened(addition)}>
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
            options={[{ value: 'all', label: 'All', count: total }, ...statuses]}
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

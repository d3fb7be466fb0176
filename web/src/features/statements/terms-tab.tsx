import { Pencil, Plus } from 'lucide-react';
import { useState } from 'react';
import * as z from 'zod';
import { listClientTerms, setClientTerms } from '#shared/statements/terms-contracts';
import { useAddressState } from '../../lib/address-state';
import { callApi } from '../../lib/api';
import { listAddress } from '../../lib/list-address';
import { useRead } from '../../lib/queries';
import { Button } from '../../ui/button';
import type { Column } from '../../ui/data-table';
import { ExportButton } from '../../ui/export-button';
import { PagedTable } from '../../ui/paged-table';
import { SearchBox } from '../../ui/search-box';
import { ClientPicker } from '../../widgets/clients/client-picker';
import { AmountInput } from '../../widgets/form/amount-input';
import { FormDialog } from '../../widgets/form/form';
import { CheckboxInput } from '../../widgets/form/inputs';
import { useField, useForm } from '../../widgets/form/use-form';

type Row = z.output<typeof listClientTerms.output>['items'][number];

const addressSchema = z.object(listAddress(25));

interface TermsValues {
  clientId?: string;
  billsInAdvance: boolean;
  discountPercent: string;
}

const timingOf = (row: Row) => (row.billsInAdvance ? 'In advance' : 'In arrears');

function TermsDialog({ row, onClose }: { row?: Row; onClose(): void }) {
  const [opened] = useState({
    clientId: row?.clientId,
    billsInAdvance: row?.billsInAdvance ?? false,
    discountPercent: row?.discountPercent ?? '',
  });
  const form = useForm(setClientTerms, {
    initial: opened,
    // Only what was changed is sent. The rest stays as it is, whoever has saved it meanwhile.
    toInput: ({ clientId = '', billsInAdvance, discountPercent }: TermsValues) => ({
      clientId,
      billsInAdvance: billsInAdvance === opened.billsInAdvance ? undefined : billsInAdvance,
      discountPercent:
        discountPercent.trim() === opened.discountPercent
          ? undefined
          : discountPercent.trim() || null,
    }),
    success: "Saved the client's terms",
    onDone: onClose,
  });
  const client = useField(form, 'clientId');
  return (
    <FormDialog
      form={form}
      title={row ? `Terms for ${row.clientName}` : "Set a Client's Terms"}
      description="Each day is billed once. After a switch to billing in advance, one statement has two cycles; after a switch back, one has none."
      submitLabel="Save Terms"
      disabled={!client.value}
      onClose={onClose}
    >
      {!row && <ClientPicker {...client} blank="Choose a client" />}
      <AmountInput
        form={form}
        name="discountPercent"
        label="Discount (%)"
        hint="Optional. It comes off every charge that has not been billed yet."
      />
      <CheckboxInput
        form={form}
        name="billsInAdvance"
        label="Bill plans and recurring data in advance"
      />
    </FormDialog>
  );
}

export function TermsTab() {
  const [{ search, page, pageSize }, setAddress] = useAddressState(addressSchema);
  const [task, setTask] = useState<{ row?: Row } | null>(null);
  const terms = useRead(listClientTerms, { search, page, limit: pageSize }, { keepPrevious: true });
  const columns: Column<Row>[] = [
    { header: 'Client', cell: (row) => <span className="font-medium">{row.clientName}</span> },
    { header: 'Billed', cell: timingOf },
    {
      header: 'Discount',
      align: 'right',
      cell: ({ discountPercent }) => (discountPercent ? `${discountPercent}%` : 'None'),
    },
    {
      header: 'Actions',
      align: 'right',
      cell: (row) => (
        <Button
          variant="ghost"
          icon={Pencil}
          aria-label={`Edit the terms of ${row.clientName}`}
          onClick={() => setTask({ row })}
        />
      ),
    },
  ];
  return (
    <>
      <div className="flex flex-wrap justify-between gap-2">
        <SearchBox
          value={search}
          placeholder="Search clients..."
          onChange={(text) => setAddress({ search: text })}
        />
        <div className="flex flex-wrap gap-2">
          <ExportButton<Row>
            name="client-terms"
            columns={{
              Client: (row) => row.clientName,
              Billed: timingOf,
              'Discount %': (row) => row.discountPercent,
            }}
            fetchPage={(paging) => callApi(listClientTerms, { search, ...paging })}
          />
          <Button variant="primary" icon={Plus} onClick={() => setTask({})}>
            Set Terms
          </Button>
        </div>
      </div>
      <PagedTable
        query={terms}
        errorTitle="Failed to load client terms"
        label="Client terms"
        columns={columns}
        rowKey={(row) => row.clientId}
        empty={
          search
            ? 'No clients match your search'
            : 'Every client is billed in arrears, with no discount'
        }
        noun="clients"
        pageSize={pageSize}
        onPaging={setAddress}
      />
      {task && <TermsDialog row={task.row} onClose={() => setTask(null)} />}
    </>
  );
}

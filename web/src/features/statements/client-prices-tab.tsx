import { Plus, Trash2 } from 'lucide-react';
import { useState } from 'react';
import * as z from 'zod';
import { formatMoney } from '#shared/money/money';
import type { PriceItem } from '#shared/pricing/contracts';
import { listClientPrices, setClientPrice } from '#shared/statements/price-contracts';
import { useAddressState } from '../../lib/address-state';
import { callApi } from '../../lib/api';
import { listAddress } from '../../lib/list-address';
import { useCommand, useRead } from '../../lib/queries';
import { Button } from '../../ui/button';
import { ClientPicker } from '../../widgets/clients/client-picker';
import type { Column } from '../../ui/data-table';
import { ConfirmDialog } from '../../ui/dialog';
import { ExportButton } from '../../ui/export-button';
import { TextField } from '../../ui/field';
import { PagedTable } from '../../ui/paged-table';
import { SearchBox } from '../../ui/search-box';
import { AmountInput } from '../../widgets/form/amount-input';
import { FormDialog } from '../../widgets/form/form';
import { useField, useForm } from '../../widgets/form/use-form';
import { ItemPicker } from './item-picker';

type Row = z.output<typeof listClientPrices.output>['items'][number];

const addressSchema = z.object(listAddress(25));

interface PriceValues {
  clientId?: string;
  item?: PriceItem;
  price: string;
  /** The item's, until another is typed. */
  currency?: string;
}

function PriceDialog({ onClose }: { onClose(): void }) {
  const form = useForm(setClientPrice, {
    initial: { price: '' },
    toInput: ({ clientId = '', item, price, currency }: PriceValues) => ({
      clientId,
      itemId: item?.itemId ?? '',
      price,
      currency: currency ?? item?.currency,
    }),
    success: "Saved the client's price",
    onDone: onClose,
  });
  const client = useField(form, 'clientId');
  const item = useField(form, 'item');
  const currency = useField(form, 'currency');
  return (
    <FormDialog
      form={form}
      title="Set a Client's Price"
      description="It replaces the list price, or the client's earlier price, wherever this client is charged the item."
      submitLabel="Save Price"
      disabled={!client.value || !item.value || !form.values.price}
      onClose={onClose}
    >
      <ClientPicker {...client} blank="Choose a client" />
      <ItemPicker {...item} />
      <div className="grid grid-cols-2 gap-4">
        <AmountInput form={form} name="price" label="Price" />
        <TextField
          label="Currency"
          maxLength={3}
          value={currency.value ?? item.value?.currency ?? ''}
          error={currency.error}
          onChange={(event) => currency.onChange(event.target.value)}
        />
      </div>
    </FormDialog>
  );
}

function RemoveDialog({ row, onClose }: { row: Row; onClose(): void }) {
  const remove = useCommand(setClientPrice, { success: "Removed the client's price" });
  return (
    <ConfirmDialog
      title={`Remove the price for ${row.clientName}?`}
      description={`Cycles that are not finalised are charged the list price of ${row.itemName}.`}
      confirmLabel="Remove"
      isDangerous
      busy={remove.isPending}
      error={remove.error}
      onConfirm={() => remove.mutate({ ...row, price: null }, { onSuccess: onClose })}
      onClose={onClose}
    />
  );
}

export function ClientPricesTab() {
  const [{ search, page, pageSize }, setAddress] = useAddressState(addressSchema);
  const [task, setTask] = useState<'add' | Row | null>(null);
  const close = () => setTask(null);
  const prices = useRead(
    listClientPrices,
    { search, page, limit: pageSize },
    { keepPrevious: true },
  );
  const columns: Column<Row>[] = [
    { header: 'Client', cell: (row) => <span className="font-medium">{row.clientName}</span> },
    { header: 'Item', cell: (row) => row.itemName },
    { header: 'Price', align: 'right', cell: (row) => formatMoney(row.price, row.currency) },
    {
      header: 'Actions',
      align: 'right',
      cell: (row) => (
        <Button
          variant="ghost"
          icon={Trash2}
          aria-label={`Remove the price of ${row.itemName} for ${row.clientName}`}
          onClick={() => setTask(row)}
        />
      ),
    },
  ];
  return (
    <>
      <div className="flex flex-wrap justify-between gap-2">
        <SearchBox
          value={search}
          placeholder="Search client prices..."
          onChange={(text) => setAddress({ search: text })}
        />
        <div className="flex flex-wrap gap-2">
          <ExportButton<Row>
            name="client-prices"
            columns={{
              Client: (row) => row.clientName,
              Item: (row) => row.itemName,
              Price: (row) => row.price,
              Currency: (row) => row.currency,
            }}
            fetchPage={(paging) => callApi(listClientPrices, { search, ...paging })}
          />
          <Button variant="primary" icon={Plus} onClick={() => setTask('add')}>
            Set Price
          </Button>
        </div>
      </div>
      <PagedTable
        query={prices}
        errorTitle="Failed to load client prices"
        label="Client prices"
        columns={columns}
        rowKey={(row) => row.clientId + row.itemId}
        empty={search ? 'No prices match your search' : 'Every client pays the list price'}
        noun="prices"
        pageSize={pageSize}
        onPaging={setAddress}
      />
      {task === 'add' ? (
        <PriceDialog onClose={close} />
      ) : (
        task && <RemoveDialog row={task} onClose={close} />
      )}
    </>
  );
}

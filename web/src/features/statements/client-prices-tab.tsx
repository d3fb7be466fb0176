import type * as z from 'zod';
import { formatMoney } from '#shared/money/money';
import type { PriceItem } from '#shared/pricing/contracts';
import { listClientPrices, setClientPrice } from '#shared/statements/price-contracts';
import { useCommand } from '../../lib/queries';
import { ClientPicker } from '../../widgets/clients/client-picker';
import { ConfirmDialog } from '../../ui/dialog';
import { TextField } from '../../ui/field';
import { AmountInput } from '../../widgets/form/amount-input';
import { FormDialog } from '../../widgets/form/form';
import { useField, useForm } from '../../widgets/form/use-form';
import { ClientEntries } from './client-entries';
import { ItemPicker } from './item-picker';

type Row = z.output<typeof listClientPrices.output>['items'][number];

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
  return (
    <ClientEntries<Row>
      list={listClientPrices}
      label="Client prices"
      noun="prices"
      columns={[
        { header: 'Item', cell: (row) => row.itemName },
        { header: 'Price', align: 'right', cell: (row) => formatMoney(row.price, row.currency) },
      ]}
      csv={{
        Item: (row) => row.itemName,
        Price: (row) => row.price,
        Currency: (row) => row.currency,
      }}
      rowKey={(row) => row.clientId + row.itemId}
      empty="Every client pays the list price"
      addLabel="Set Price"
      AddDialog={PriceDialog}
      removeLabel={(row) => `Remove the price of ${row.itemName} for ${row.clientName}`}
      RemoveDialog={RemoveDialog}
    />
  );
}

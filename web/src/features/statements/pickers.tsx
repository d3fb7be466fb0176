import { useState } from 'react';
import { listClients } from '#shared/clients/contracts';
import { formatMoney } from '#shared/money/money';
import { listPriceItems, type PriceItem } from '#shared/pricing/contracts';
import { useRead } from '../../lib/queries';
import { SelectField } from '../../ui/controls';
import { SearchBox } from '../../ui/search-box';

const CLIENTS_SHOWN = 200;

export function itemLabel({ name, price, currency, billing }: PriceItem): string {
  return `${name}, ${formatMoney(price, currency)}${billing === 'monthly' ? ' a month' : ''}`;
}

interface PickerProps<Value> {
  value: Value | undefined;
  onChange(value: Value | undefined): void;
}

export function ItemPicker({ value, onChange }: PickerProps<PriceItem>) {
  const { data, error } = useRead(listPriceItems, {});
  const items = data?.items.filter((item) => item.active) ?? [];
  return (
    <SelectField
      label="Item"
      error={error?.message}
      hint={data && items.length === 0 && 'The price list has no active item'}
      value={value?.itemId ?? ''}
      onChange={(event) => onChange(items.find((item) => item.itemId === event.target.value))}
    >
      <option value="">Choose an item</option>
      {items.map((item) => (
        <option key={item.itemId} value={item.itemId}>
          {itemLabel(item)}
        </option>
      ))}
    </SelectField>
  );
}

export function ClientPicker({ value, onChange, blank }: PickerProps<string> & { blank: string }) {
  const [search, setSearch] = useState('');
  const { data, error } = useRead(
    listClients,
    { search, limit: CLIENTS_SHOWN },
    { keepPrevious: true },
  );
  const narrow = (text: string) => {
    setSearch(text);
    onChange(undefined);
  };
  return (
    <>
      {(search || (data?.total ?? 0) > CLIENTS_SHOWN) && (
        <SearchBox
          value={search}
          onChange={narrow}
          placeholder="Search clients..."
          className="w-full"
        />
      )}
      <SelectField
        label="Client"
        error={error?.message}
        value={value ?? ''}
        onChange={(event) => onChange(event.target.value || undefined)}
      >
        <option value="">{blank}</option>
        {data?.items.map(({ clientId, name }) => (
          <option key={clientId} value={clientId}>
            {name}
          </option>
        ))}
      </SelectField>
    </>
  );
}

import { formatMoney } from '#shared/money/money';
import { listPriceItems, type PriceItem } from '#shared/pricing/contracts';
import { useRead } from '../../lib/queries';
import { SelectField } from '../../ui/controls';

export function itemLabel({ name, price, currency, billing }: PriceItem): string {
  return `${name}, ${formatMoney(price, currency)}${billing === 'monthly' ? ' a month' : ''}`;
}

interface ItemPickerProps {
  value: PriceItem | undefined;
  error?: string;
  onChange(value: PriceItem | undefined): void;
}

export function ItemPicker({ value, error, onChange }: ItemPickerProps) {
  const { data, error: failure } = useRead(listPriceItems, {});
  const items = data?.items.filter((item) => item.active) ?? [];
  return (
    <SelectField
      label="Item"
      error={failure?.message ?? error}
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

import { useId } from 'react';
import type * as z from 'zod';
import {
  createPriceItem,
  priceItemInputSchema,
  productTypeSchema,
  updatePriceItem,
  type PriceItem,
} from '#shared/pricing/contracts';
import { AmountInput } from '../../widgets/form/amount-input';
import { FormDialog } from '../../widgets/form/form';
import { CheckboxInput, SelectInput, TextAreaInput, TextInput } from '../../widgets/form/inputs';
import { useForm } from '../../widgets/form/use-form';
import { ItemUses } from './item-uses';

const BLANK: z.input<typeof priceItemInputSchema> = {
  productType: 'Products',
  name: '',
  description: '',
  price: '0',
  currency: 'USD',
  billing: 'monthly',
  active: true,
};

const PRODUCT_TYPES = productTypeSchema.options.map((type) => ({ value: type, label: type }));
const BILLINGS = [
  { value: 'monthly', label: 'Monthly' },
  { value: 'one_off', label: 'One-off' },
];

/** Adds an item, or edits the one given. */
export function ItemDialog({ item, onClose }: { item?: PriceItem; onClose(): void }) {
  const currenciesId = useId();
  const form = useForm(item ? updatePriceItem : createPriceItem, {
    // Also gives an update its `itemId` and `version`.
    initial: item ?? BLANK,
    success: ({ name }) => (item ? `Updated ${name}` : `Added ${name}`),
    onDone: onClose,
  });
  return (
    <FormDialog
      form={form}
      title={item ? 'Edit Product/Service' : 'Add New Product/Service'}
      submitLabel={item ? 'Save Changes' : 'Add Item'}
      errorTitle={
        item
          ? 'Failed to update product. Please try again.'
          : 'Failed to add product. Please try again.'
      }
      onClose={onClose}
    >
      <div className="grid grid-cols-2 gap-4">
        <SelectInput form={form} name="productType" label="Product Type" options={PRODUCT_TYPES} />
        <SelectInput form={form} name="billing" label="Billing" options={BILLINGS} />
      </div>
      {item && form.values.billing !== item.billing && (
        <ItemUses
          itemId={item.itemId}
          consequence="With other billing, these lose their price in every month that is not finalised."
        />
      )}
      <TextInput form={form} name="name" label="Name" required />
      <TextAreaInput form={form} name="description" label="Description" />
      <div className="grid grid-cols-2 gap-4">
        <AmountInput form={form} name="price" label="Price" required />
        <TextInput
          form={form}
          name="currency"
          label="Currency"
          required
          list={currenciesId}
          autoComplete="off"
        />
        <datalist id={currenciesId}>
          {Intl.supportedValuesOf('currency').map((code) => (
            <option key={code} value={code} />
          ))}
        </datalist>
      </div>
      <CheckboxInput form={form} name="active" label="Active" />
    </FormDialog>
  );
}

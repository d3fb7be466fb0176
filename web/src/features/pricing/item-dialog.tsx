import { zodResolver } from '@hookform/resolvers/zod';
import { useId } from 'react';
import { useForm } from 'react-hook-form';
import type * as z from 'zod';
import {
  createPriceItem,
  priceItemInputSchema,
  productTypeSchema,
  updatePriceItem,
  type PriceItem,
} from '#shared/pricing/contracts';
import { useCommand } from '../../lib/queries';
import { SelectField, TextAreaField } from '../../ui/controls';
import { Dialog, FormActions } from '../../ui/dialog';
import { Checkbox, TextField } from '../../ui/field';
import { Notice } from '../../ui/notice';

const BLANK: z.input<typeof priceItemInputSchema> = {
  productType: 'Products',
  name: '',
  description: '',
  price: '0',
  currency: 'USD',
  billing: 'monthly',
  active: true,
};

/** Adds an item, or edits the one given. */
export function ItemDialog({ item, onClose }: { item?: PriceItem; onClose(): void }) {
  const currenciesId = useId();
  const form = useForm({
    resolver: zodResolver(priceItemInputSchema),
    defaultValues: item ?? BLANK,
  });
  const { errors } = form.formState;
  const create = useCommand(createPriceItem, { success: ({ name }) => `Added ${name}` });
  const update = useCommand(updatePriceItem, { success: ({ name }) => `Updated ${name}` });
  const { error, isPending } = item ? update : create;
  const submit = form.handleSubmit((fields) => {
    const options = { onSuccess: onClose };
    if (item) update.mutate({ ...fields, itemId: item.itemId, version: item.version }, options);
    else create.mutate(fields, options);
  });
  const failure = item
    ? 'Failed to update product. Please try again.'
    : 'Failed to add product. Please try again.';

  return (
    <Dialog title={item ? 'Edit Product/Service' : 'Add New Product/Service'} onClose={onClose}>
      <form noValidate onSubmit={submit} className="grid gap-4">
        <div className="grid grid-cols-2 gap-4">
          <SelectField
            label="Product Type"
            error={errors.productType?.message}
            {...form.register('productType')}
          >
            {productTypeSchema.options.map((type) => (
              <option key={type}>{type}</option>
            ))}
          </SelectField>
          <SelectField label="Billing" {...form.register('billing')}>
            <option value="monthly">Monthly</option>
            <option value="one_off">One-off</option>
          </SelectField>
        </div>
        <TextField label="Name" required error={errors.name?.message} {...form.register('name')} />
        <TextAreaField
          label="Description"
          error={errors.description?.message}
          {...form.register('description')}
        />
        <div className="grid grid-cols-2 gap-4">
          <TextField
            label="Price"
            required
            inputMode="decimal"
            autoComplete="off"
            error={errors.price?.message}
            {...form.register('price')}
          />
          <TextField
            label="Currency"
            required
            list={currenciesId}
            autoComplete="off"
            error={errors.currency?.message}
            {...form.register('currency')}
          />
          <datalist id={currenciesId}>
            {Intl.supportedValuesOf('currency').map((code) => (
              <option key={code} value={code} />
            ))}
          </datalist>
        </div>
        <Checkbox label="Active" {...form.register('active')} />
        {error && (
          <Notice tone="bad" title={failure}>
            {error.message}
          </Notice>
        )}
        <FormActions busy={isPending} onClose={onClose}>
          {' '}
          {item ? 'Save Changes' : 'Add Item'}
        </FormActions>
      </form>
    </Dialog>
  );
}

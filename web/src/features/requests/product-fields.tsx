import { listProducts } from '#shared/catalog/contracts';
import { useRead } from '../../lib/queries';
import { SelectField } from '../../ui/controls';
import { RecurringBlocksPicker } from '../../widgets/plans/recurring-blocks-picker';
import { TextInput } from '../../widgets/form/inputs';
import { useField } from '../../widgets/form/use-form';
import type { Draft } from './draft';

/** A choice among the account's products, with the price. Without that list, the id can be typed. */
export function ProductFields({
  form,
  accountNumber,
}: Pick<Draft, 'form'> & { accountNumber?: string }) {
  const { data, isError } = useRead(listProducts, { accountNumber });
  const products = data?.items.filter((product) => product.offered) ?? [];
  const { productId, recurringDataBlocks } = form.values;
  const { error } = useField(form, 'productId');
  const pick = (picked: string) => {
    form.set('productId', picked);
    form.set('recurringDataBlocks', []);
  };
  const chosen = products.find((product) => product.productId === productId);

  if (products.length === 0 && (data || isError)) {
    const hint = isError
      ? 'Failed to fetch available products'
      : 'No products have been synced yet';
    return <TextInput form={form} name="productId" label="Product ID" required hint={hint} />;
  }
  return (
    <>
      <SelectField
        label="Product"
        required
        value={productId}
        error={error}
        onChange={(event) => pick(event.target.value)}
      >
        {!chosen && <option value={productId}>{productId || 'Choose a product'}</option>}
        {products.map((product) => (
          <option key={`${product.accountNumber} ${product.productId}`} value={product.productId}>
            {product.name}
          </option>
        ))}
      </SelectField>
      {chosen && (
        <RecurringBlocksPicker
          product={chosen}
          value={recurringDataBlocks}
          onChange={(blocks) => form.set('recurringDataBlocks', blocks)}
        />
      )}
    </>
  );
}

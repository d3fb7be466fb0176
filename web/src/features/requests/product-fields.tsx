import { listProducts } from '#shared/catalog/contracts';
import { useRead } from '../../lib/queries';
import { SelectField } from '../../ui/controls';
import { TextField } from '../../ui/field';
import { RecurringBlocksPicker } from '../../widgets/plans/recurring-blocks-picker';
import type { Draft } from './use-draft';

/** A choice among the account's products, with the price. Without that list, the id can be typed. */
export function ProductFields({ draft, accountNumber }: { draft: Draft; accountNumber?: string }) {
  const { data, isError } = useRead(listProducts, { accountNumber });
  const products = data?.items.filter((product) => product.offered) ?? [];
  const { productId, recurringDataBlocks } = draft.values;
  const chosen = products.find((product) => product.productId === productId);

  if (products.length === 0 && (data || isError)) {
    const hint = isError
      ? 'Failed to fetch available products'
      : 'No products have been synced yet';
    return <TextField label="Product ID" required hint={hint} {...draft.bind('productId')} />;
  }
  return (
    <>
      <SelectField
        label="Product"
        required
        {...draft.bind('productId')}
        onChange={(event) => draft.set({ productId: event.target.value, recurringDataBlocks: [] })}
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
          onChange={(blocks) => draft.set({ recurringDataBlocks: blocks })}
        />
      )}
    </>
  );
}

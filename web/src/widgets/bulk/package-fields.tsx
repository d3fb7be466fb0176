import { useState } from 'react';
import { listProducts } from '#shared/catalog/contracts';
import type { Product } from '#shared/catalog/product';
import { formatMoney } from '#shared/money/money';
import { useRead } from '../../lib/queries';
import { SelectField } from '../../ui/controls';
import { Checkbox } from '../../ui/field';
import { RecurringBlocksPicker } from '../plans/recurring-blocks-picker';
import type { FieldsOf } from './field-props';

/** Accounts share product ids. The preview has each line's price on its own account. */
function onePerId(products: Product[]): Product[] {
  return [...new Map(products.map((product) => [product.productId, product])).values()];
}

export function PackageFields({
  command,
  onChange,
}: FieldsOf<'change_package' | 'set_recurring_data'>) {
  const { data, error } = useRead(listProducts, {});
  const [productId, setProductId] = useState('');
  const isChange = command.type === 'change_package';
  const products = onePerId(
    (data?.items ?? []).filter((each) => (isChange ? each.offered : each.dataBlocks.length > 0)),
  );
  const product = products.find((each) => each.productId === productId);
  const choose = (chosen: string) => {
    setProductId(chosen);
    onChange(isChange ? { ...command, productId: chosen, blocks: [] } : { ...command, blocks: [] });
  };
  return (
    <>
      <SelectField
        label={isChange ? 'New package' : 'Data blocks of'}
        error={error?.message}
        value={productId}
        onChange={(event) => choose(event.target.value)}
      >
        <option value="">Choose a package</option>
        {products.map((each) => (
          <option key={each.productId} value={each.productId}>
            {each.name} ({formatMoney(each.price, each.currency)})
          </option>
        ))}
      </SelectField>
      {product && product.dataBlocks.length > 0 && (
        <RecurringBlocksPicker
          product={product}
          value={command.blocks}
          onChange={(blocks) => onChange({ ...command, blocks })}
        />
      )}
      {isChange && Boolean(product?.dataBlocks.length) && command.blocks.length === 0 && (
        <p className="text-warn">
          Without a data block, only lines in a pool can take this package.
        </p>
      )}
      {!isChange && (
        <Checkbox
          label="Also buy them for the current cycle"
          checked={command.applyNow}
          onChange={(event) => onChange({ ...command, applyNow: event.target.checked })}
        />
      )}
    </>
  );
}

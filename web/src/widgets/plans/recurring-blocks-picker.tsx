import {
  MAX_BLOCK_COUNT,
  monthlyPrice,
  type Product,
  type RecurringBlocks,
} from '#shared/catalog/product';
import { formatMoney } from '#shared/money/money';
import { formatCount } from '../../lib/format';
import { controlClass } from '../../ui/field';

interface RecurringBlocksPickerProps {
  product: Product;
  /** Empty it when the product changes: blocks belong to one product. */
  value: RecurringBlocks;
  /** From a command's plan. A line that is yet to be opened has none, and gets the list price. */
  price?: string;
  onChange(value: RecurringBlocks): void;
}

/** A count for each data block that the product takes, if any, and the monthly price of it all. */
export function RecurringBlocksPicker({
  product,
  value,
  price: planned,
  onChange,
}: RecurringBlocksPickerProps) {
  const setCount = (productId: string, text: string) => {
    const count = Math.min(MAX_BLOCK_COUNT, Math.trunc(Number(text)));
    const others = value.filter((block) => block.productId !== productId);
    onChange(count > 0 ? [...others, { productId, count }] : others);
  };
  const totals = monthlyPrice(product, value).map((each) =>
    formatMoney(each.amount, each.currency),
  );

  return (
    <div className="grid gap-3">
      {product.dataBlocks.length > 0 && (
        <fieldset className="grid min-w-0 gap-1.5">
          <legend className="mb-1.5 font-medium">Recurring data blocks</legend>
          {product.dataBlocks.map(({ productId, dataAmount, dataUnit, price, currency }) => (
            <label key={productId} className="flex items-center justify-between gap-3">
              <span>
                {formatCount(dataAmount)} {dataUnit} block{' '}
                <span className="text-muted">{formatMoney(price, currency)} each</span>
              </span>
              <input
                type="number"
                inputMode="numeric"
                min={0}
                max={MAX_BLOCK_COUNT}
                placeholder="0"
                value={value.find((block) => block.productId === productId)?.count ?? ''}
                onChange={(event) => setCount(productId, event.target.value)}
                className={`${controlClass} w-20 shrink-0 text-right`}
              />
            </label>
          ))}
        </fieldset>
      )}
      <p role="status" className="flex items-baseline justify-between gap-3 border-t pt-3">
        <span className="text-muted">Monthly price, before tax</span>{' '}
        <span className="text-base font-semibold">{planned ?? totals.join(' + ')}</span>
      </p>
    </div>
  );
}

import { conflict } from '#shared/api/errors';
import { priceItemSchema, type PriceItem } from '#shared/pricing/contracts';
import type { Write } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';
import { IS_NEW } from '../platform/tables';

const items = defineEntity({
  name: 'Price-list item',
  pk: 'PRICE_LIST',
  sk: '{itemId}',
  schema: priceItemSchema,
  bound: 'A name of 100 characters and a description of 500',
});

function stillAt(version: number) {
  const orElse = conflict('Someone else changed this item meanwhile. Close it and open it again.');
  return { condition: '#version = :version', values: { version }, orElse };
}

export function findPriceItem(itemId: string): Promise<PriceItem | null> {
  return items.getWhole({ itemId });
}

export function listPriceItems(): Promise<PriceItem[]> {
  return items.query({});
}

/** Applies only on top of the version before the item's own. */
export function priceItemWrite(item: PriceItem): Write {
  const guard = item.version === 1 ? { condition: IS_NEW } : stillAt(item.version - 1);
  return items.toPut(item, guard);
}

export function priceItemDeletion(item: PriceItem): Write {
  return items.toDelete(item, stillAt(item.version));
}

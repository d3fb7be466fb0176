import { conflict } from '#shared/api/errors';
import { priceItemSchema, type PriceItem } from '#shared/pricing/contracts';
import type { Write } from '../platform/dynamo';
import { IS_NEW, mainTable } from '../platform/tables';

const PARTITION = 'PRICE_LIST';

function keyOf(itemId: string) {
  return { pk: PARTITION, sk: itemId };
}

function stillAt(version: number) {
  const orElse = conflict('Someone else changed this item meanwhile. Close it and open it again.');
  return { condition: '#version = :version', values: { version }, orElse };
}

export function findPriceItem(itemId: string): Promise<PriceItem | null> {
  return mainTable.get(keyOf(itemId), priceItemSchema);
}

export function listPriceItems(): Promise<PriceItem[]> {
  return mainTable.query({ pk: PARTITION }, priceItemSchema);
}

/** Applies only on top of the version before the item's own. */
export function priceItemWrite(item: PriceItem): Write {
  const guard = item.version === 1 ? { condition: IS_NEW } : stillAt(item.version - 1);
  return mainTable.toPut({ ...keyOf(item.itemId), ...item }, guard);
}

export function priceItemDeletion(item: PriceItem): Write {
  return mainTable.toDelete(keyOf(item.itemId), stillAt(item.version));
}

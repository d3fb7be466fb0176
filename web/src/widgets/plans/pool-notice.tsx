import type { Product, RecurringBlocks } from '#shared/catalog/product';
import { Notice } from '../../ui/notice';

interface PoolNoticeProps {
  dataPoolId: string | null;
  product: Product;
  blocks: RecurringBlocks;
}

/** What an order does to a line's shared pool, if it is in one. */
export function PoolNotice({ dataPoolId, product, blocks }: PoolNoticeProps) {
  if (!dataPoolId) return null;
  if (product.dataBlocks.length > 0 && blocks.length === 0) {
    return <Notice>The line keeps drawing on the shared pool {dataPoolId}.</Notice>;
  }
  return <Notice tone="warn">This takes the line out of the shared pool {dataPoolId}.</Notice>;
}

import type { LineCommand } from '#shared/line-commands/commands';
import type { Ask } from './ask';
import type { Approval } from './contracts';

type Choices = Partial<Pick<Approval, 'isNow' | 'productId' | 'recurringDataBlocks'>>;

/** What approving a top-up, cancellation or plan change orders. Null until a package is chosen. */
export function commandFor(
  { kind, count = 1, plan }: Pick<Ask, 'kind' | 'count' | 'plan'>,
  { isNow = false, productId = plan?.productId, recurringDataBlocks }: Choices,
): LineCommand | null {
  if (kind === 'top_up') return { type: 'top_up', count };
  if (kind === 'cancellation') return { type: 'cancel', endNow: isNow };
  if (!productId) return null;
  const blocks = recurringDataBlocks ?? (productId === plan?.productId ? plan.blocks : []);
  return { type: 'change_package', productId, blocks, atNextCycle: !isNow };
}

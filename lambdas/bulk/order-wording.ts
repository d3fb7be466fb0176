import type { BulkCommand } from '#shared/bulk/commands';
import type { Product, RecurringBlocks } from '#shared/catalog/product';
import type { LineCommand } from '#shared/line-commands/commands';

/** The bulk commands that are line commands as they stand. */
export type OrderCommand = Extract<BulkCommand, { type: LineCommand['type'] }>;

export function titleOf(command: OrderCommand): string {
  switch (command.type) {
    case 'top_up':
      return `Top up lines with ${command.count} ${command.count === 1 ? 'block' : 'blocks'} each`;
    case 'change_package':
      return `Change lines to ${command.productId}`;
    case 'set_recurring_data':
      return 'Change recurring data';
    case 'set_overage':
      return command.isOptedIn ? 'Opt lines in to overage' : 'Opt lines out of overage';
    case 'cancel':
      return command.endNow ? 'End lines at once' : 'Cancel lines at their cycle’s end';
    case 'resume':
      return 'Resume lines';
    case 'set_ip_policy':
      return command.publicIp ? 'Give lines a public IP' : 'Give lines the default IP policy';
  }
}

function describeBlocks(blocks: RecurringBlocks, product: Product | undefined): string {
  const sizeOf = (productId: string) => {
    const block = product?.dataBlocks.find((each) => each.productId === productId);
    return block ? `${block.dataAmount} ${block.dataUnit}` : productId;
  };
  return blocks.map(({ productId, count }) => `${count} × ${sizeOf(productId)}`).join(' + ');
}

/** What the command does to a line that is on `own`, and would be on `ordered`. */
export function describeOrder(
  command: OrderCommand,
  { own, ordered }: { own: Product | undefined; ordered: Product | undefined },
): string {
  switch (command.type) {
    case 'top_up':
      return `Adds ${command.count * (own?.topUp?.dataAmount ?? 0)} ${own?.topUp?.dataUnit}`;
    case 'change_package': {
      const data = describeBlocks(command.blocks, ordered);
      return `From ${own?.name ?? 'its package'} to ${ordered?.name}${data && ` with ${data}`}`;
    }
    case 'set_recurring_data':
      return `Recurring data becomes ${describeBlocks(command.blocks, own)}`;
    case 'set_overage':
      return command.isOptedIn ? 'Starlink charges for overage' : 'Slowed once its data is gone';
    case 'cancel':
      return command.endNow ? 'Goes offline at once' : 'Ends with its cycle';
    case 'resume':
      return `Resumes on ${ordered?.name ?? 'its package'}`;
    case 'set_ip_policy':
      return command.publicIp ? 'Gets a public IP' : 'Gets the default IP policy';
  }
}

import { conflict } from '#shared/api/errors';
import type { CommandOf } from '#shared/line-commands/commands';
import { putRecurringData, type LineData } from '../../starlink/line-data';
import type { Command } from '../command';
import { currentLine, readLine, requireActive, requireNoPendingPackage } from './line-state';

/** The pool replaces the line's recurring blocks. Starlink judges whether it suits the package. */
export const joinPool: Command<CommandOf<'join_pool'>, LineData> = {
  permission: 'service:buy',
  action: 'line.pool_joined',
  isSentOnce: false,
  look: readLine,
  plan({ dataPoolId }, facts) {
    const { seen } = facts;
    if (seen?.dataPoolId === dataPoolId) return { isUnchanged: true };
    requireActive(facts);
    requireNoPendingPackage(facts);
    const { productId } = currentLine(facts);
    const product = facts.products.get(productId ?? '');
    if (product?.dataBlocks.length === 0) {
      throw conflict(`${product.name} takes no data blocks, so it cannot join a pool`);
    }
    return {
      productId,
      before: { dataPoolId: seen?.dataPoolId, blocks: seen?.nextBlocks },
      after: { dataPoolId },
    };
  },
  send: ({ starlink, line, input }) =>
    putRecurringData(starlink, line.serviceLineNumber, { dataPoolId: input.dataPoolId }),
  findEffect: async (run) => (await readLine(run)).dataPoolId === run.input.dataPoolId,
  rereads: () => ['line', 'usage'],
};

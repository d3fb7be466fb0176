import { conflict, invalidField } from '#shared/api/errors';
import { blocksProblem, type Product, type RecurringBlocks } from '#shared/catalog/product';
import * as contracts from '#shared/line-actions/contracts';
import { findProduct } from '../catalog/product-store';
import { lineRoute } from '../lines/line-route';
import { log } from '../platform/log';
import { route } from '../platform/route';
import { starlinkForUser } from '../starlink/client';
import { isCancelled, isInService } from '../starlink/fleet-resources';
import { buyTopUp, putRecurringData, setOptIn } from '../starlink/line-data';
import { cancelLine, setNickname, setProduct, type DataBlock } from '../starlink/provisioning';
import { syncLineUsage } from '../usage/sync-lines';
import { placeOrder, runLineCommand, type LineCommand } from './line-command';
import { describePlan } from './line-plan';
import { blocksOrderedSince, noteTopUp } from './top-up-store';

async function productOf({ line, before }: LineCommand): Promise<Product> {
  const id = before.productReferenceId;
  const product = id && (await findProduct(line.accountNumber, id));
  if (!product)
    throw conflict("The price of this line's package is not known. Refresh the products first.");
  return product;
}

function requireActive({ before }: LineCommand): void {
  if (!before.active) throw conflict('This line is cancelled. Resume it first.');
}

function checkBlocks(product: Product, blocks: RecurringBlocks): void {
  const problem = blocksProblem(product, blocks);
  if (problem) throw invalidField('blocks', problem);
}

function covers(held: DataBlock[], wanted: DataBlock[]): boolean {
  return wanted.every(({ productId, count }) =>
    held.some((each) => each.productId === productId && each.count >= count),
  );
}

/** So that the new allowance shows before the next usage round. */
function rereadUsage({ starlink, line }: LineCommand) {
  return syncLineUsage(starlink, line).catch((error: unknown) =>
    log.warn('Usage was not reread after a purchase', { error }),
  );
}

export const lineActionRoutes = [
  lineRoute(contracts.getLinePlan, async (line, _, caller) => {
    return describePlan(starlinkForUser(line.accountNumber, caller), line);
  }),

  route(contracts.topUpLine, ({ serviceLineNumber, purchaseId, count }, caller) =>
    runLineCommand(caller, serviceLineNumber, async (command) => {
      const { name, topUp } = await productOf(command);
      if (!topUp) throw conflict(`${name} has no top-up`);
      const block = { productId: topUp.productId, count };
      await placeOrder(command, {
        action: 'line.topped_up',
        purchaseId,
        details: block,
        prepare: () => {
          requireActive(command);
          return noteTopUp(command.line, purchaseId, count);
        },
        send: () => buyTopUp(command.starlink, serviceLineNumber, block),
        shows: async (now, topUpsBefore) =>
          now.topUpsThisCycle >=
          topUpsBefore + (await blocksOrderedSince(command.line, purchaseId)),
      });
      await rereadUsage(command);
    }),
  ),

  route(contracts.setRecurringData, ({ serviceLineNumber, purchaseId, blocks, applyNow }, caller) =>
    runLineCommand(caller, serviceLineNumber, async (command) => {
      checkBlocks(await productOf(command), blocks);
      const body = { recurringDataBlocks: blocks, applyToCurrentMonth: applyNow };
      await placeOrder(command, {
        action: 'line.recurring_data_changed',
        purchaseId,
        details: { blocks, applyNow },
        prepare: () => requireActive(command),
        send: () => putRecurringData(command.starlink, serviceLineNumber, body),
        shows: ({ currentBlocks, nextBlocks }) =>
          covers(nextBlocks, blocks) &&
          covers(blocks, nextBlocks) &&
          (!applyNow || covers(currentBlocks, blocks)),
      });
      if (applyNow) await rereadUsage(command);
    }),
  ),

  route(contracts.setOverage, ({ serviceLineNumber, isOptedIn }, caller) =>
    runLineCommand(caller, serviceLineNumber, async (command) => {
      const change = {
        before: { isOptedIn: command.before.optInProductId !== null },
        after: { isOptedIn },
      };
      if (change.before.isOptedIn === isOptedIn) return;
      await command.audited('line.overage_changed', change, () =>
        setOptIn(command.starlink, serviceLineNumber, isOptedIn),
      );
      await rereadUsage(command);
    }),
  ),

  route(contracts.renameLine, ({ serviceLineNumber, nickname }, caller) =>
    runLineCommand(caller, serviceLineNumber, ({ starlink, before, audited }) =>
      audited(
        'line.rename_sent',
        { before: { nickname: before.nickname }, after: { nickname } },
        () => setNickname(starlink, serviceLineNumber, nickname),
      ),
    ),
  ),

  route(contracts.endService, ({ serviceLineNumber, endNow, reason }, caller) =>
    runLineCommand(caller, serviceLineNumber, async ({ starlink, before, audited }) => {
      if (endNow ? !before.active : isCancelled(before)) return;
      await audited(
        'line.cancelled',
        { before: { endDate: before.endDate }, after: { endNow, reason } },
        () =>
          cancelLine(starlink, serviceLineNumber, {
            endNow,
            reasonForCancellation: reason || undefined,
          }),
      );
    }),
  ),

  route(contracts.resumeService, ({ serviceLineNumber, purchaseId, blocks }, caller) =>
    runLineCommand(caller, serviceLineNumber, async (command) => {
      const product = await productOf(command);
      checkBlocks(product, blocks);
      const body = {
        productReferenceId: product.productId,
        ...(blocks.length > 0 && { recurringDataBlocks: blocks }),
      };
      await placeOrder(command, {
        action: 'line.resumed',
        purchaseId,
        details: body,
        prepare: () => {
          if (isInService(command.before)) throw conflict('This line is not cancelled');
        },
        send: () => setProduct(command.starlink, serviceLineNumber, body),
        shows: isInService,
      });
    }),
  ),
];

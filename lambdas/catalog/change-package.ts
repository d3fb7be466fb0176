import { createHash } from 'node:crypto';
import type * as z from 'zod';
import { requireUser, type Principal } from '#shared/access/principal';
import { conflict, invalidField } from '#shared/api/errors';
import type * as contracts from '#shared/catalog/contracts';
import {
  blocksKey,
  CANCELLED_LINE,
  isAlreadyOrdered,
  timingOf,
  type LinePackage,
  type Timing,
} from '#shared/catalog/package-change';
import { blocksProblem, monthlyPrice, type Product } from '#shared/catalog/product';
import { SECOND } from '#shared/time/durations';
import { actorOf, auditCommand } from '../audit/audit-log';
import type { Line } from '../lines/line';
import { changeLine } from '../lines/line-store';
import { inLineTurn } from '../line-actions/line-turn';
import { announce } from '../platform/events';
import { starlinkFor, type StarlinkClient } from '../starlink/client';
import { fetchLinePackage, putRecurringData } from '../starlink/line-data';
import { setProduct } from '../starlink/provisioning';
import { findIntent, spendOnce } from '../starlink/spend-once';
import { findProduct } from './product-store';

/** Leaves time within the request to look for the effect of a call that got no answer. */
const STARLINK_TIME_MS = 18 * SECOND;

type Order = z.output<typeof contracts.changePackage.input>;

async function requireOffered(line: Line, order: Order): Promise<Product> {
  const product = await findProduct(line.accountNumber, order.productId);
  if (!product?.offered) {
    throw invalidField('productId', `Starlink does not offer ${order.productId} to this account`);
  }
  const problem = blocksProblem(product, order.recurringDataBlocks);
  if (problem) throw invalidField('recurringDataBlocks', problem);
  if (line.terminals.length > (product.maxTerminals ?? Infinity)) {
    throw conflict(
      `This line has ${line.terminals.length} terminals, and ${product.name} allows ${product.maxTerminals}`,
    );
  }
  return product;
}

function purchaseKey({ serviceLineNumber, changeId, productId, recurringDataBlocks }: Order) {
  const content = createHash('sha256')
    .update(`${productId}#${blocksKey(recurringDataBlocks)}`)
    .digest('hex');
  return `package#${serviceLineNumber}#${changeId}#${content}`;
}

function buy(starlink: StarlinkClient, held: LinePackage, product: Product, order: Order) {
  const { serviceLineNumber, productId, recurringDataBlocks, applies } = order;
  return spendOnce({
    key: purchaseKey(order),
    async send() {
      if (productId === held.productId && !held.pendingProductId) {
        const body = { recurringDataBlocks, applyToCurrentMonth: false };
        await putRecurringData(starlink, serviceLineNumber, body);
      } else {
        // The timing is always stated, so that it is the one which the buyer was shown.
        await setProduct(starlink, serviceLineNumber, {
          productReferenceId: productId,
          delayUpdate: applies === 'next_bill_date',
          ...(product.dataBlocks.length > 0 && { recurringDataBlocks }),
        });
      }
      return applies;
    },
    async findEffect() {
      const now = await fetchLinePackage(starlink, serviceLineNumber);
      return isAlreadyOrdered(now, productId, recurringDataBlocks) ? applies : null;
    },
  });
}

async function saveProductIds(
  line: Line,
  productId: string | null,
  delayedProductId: string | null,
) {
  const { clientId } = await changeLine(line.serviceLineNumber, (stored) => ({
    line: { ...stored, productId, delayedProductId, observedAt: Date.now() },
    writes: [],
  }));
  await announce(['lines', 'catalog'], { clientIds: [clientId] });
}

async function placeOrder(caller: Principal, line: Line, order: Order): Promise<Timing> {
  const { accountNumber, serviceLineNumber } = line;
  const { productId, recurringDataBlocks, applies } = order;
  const deadline = Date.now() + STARLINK_TIME_MS;
  const starlink = starlinkFor(accountNumber, {
    priority: 'interactive',
    userId: requireUser(caller).userId,
    deadline,
  });
  const product = await requireOffered(line, order);
  // Not the stored line, which may have been cancelled at Starlink since the last sync.
  const held = await fetchLinePackage(starlink, serviceLineNumber);
  if (held.isCancelled) throw conflict(CANCELLED_LINE);

  const wasBought = (await findIntent(purchaseKey(order)))?.outcome !== undefined;
  if (wasBought || isAlreadyOrdered(held, productId, recurringDataBlocks)) {
    await saveProductIds(line, held.productId, held.pendingProductId);
    return !wasBought && held.pendingProductId ? 'next_bill_date' : applies;
  }
  const current = held.productId ? await findProduct(accountNumber, held.productId) : null;
  if (timingOf(held, current, product) !== applies) {
    const when =
      applies === 'now' ? 'on the next bill date, not now' : 'now, not on the next bill date';
    throw conflict(`This change would apply ${when}. Nothing was changed.`);
  }

  const entry = {
    actor: actorOf(caller),
    action: 'line.package_changed' as const,
    subject: { type: 'line', id: serviceLineNumber },
    accountNumber,
    before: {
      productId: held.productId,
      pendingProductId: held.pendingProductId,
      recurringDataBlocks: held.nextBlocks,
    },
    after: {
      productId,
      recurringDataBlocks,
      applies,
      monthlyPrice: monthlyPrice(product, recurringDataBlocks),
    },
  };
  await auditCommand(entry, () => buy(starlink, held, product, order));
  if (applies === 'now' || productId === held.productId)
    await saveProductIds(line, productId, null);
  else await saveProductIds(line, held.productId, productId);
  return applies;
}

export function changePackage(caller: Principal, line: Line, order: Order): Promise<Timing> {
  const busy = conflict("This line's package is being changed. Look again in a moment.");
  return inLineTurn(line.serviceLineNumber, () => placeOrder(caller, line, order), {
    tries: 1,
    busy,
  });
}

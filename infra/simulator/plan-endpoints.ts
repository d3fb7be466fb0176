import * as z from 'zod';
import { toIso } from '#shared/time/durations';
import { billingOf, pools } from './billing/books';
import type { Block } from './billing/model';
import { OPT_OUT_DELAY, type Order } from './billing/orders';
import { partialPeriodsOf } from './billing/periods';
import { findProduct, overageIdOf, type DataProduct } from './billing/products';
import { ok, ownRecord, page, refusal, Rejection, type Endpoints } from './endpoint';
import type { SimRequest } from './endpoint';
import { productsOf, recordOrder, subscriptionOf } from './plans';
import { lines, type SimLine } from './records';

const blockSchema = z.object({ productId: z.string(), count: z.int().min(0) });

export const dataSchema = z.object({
  recurringDataBlocks: z.array(blockSchema).nullish(),
  dataPoolId: z.string().nullish(),
});

function refuse(reason: string): never {
  throw new Rejection(refusal(reason));
}

function offeredProduct({ store }: SimRequest, productId: string) {
  const product = findProduct(productId, productsOf(store));
  return product ?? refuse('The product is not available to this account');
}

/** The blocks or the pool of an order, once they are known to go with the product. */
export function checkedData(
  request: SimRequest,
  productId: string,
  { recurringDataBlocks, dataPoolId }: z.infer<typeof dataSchema>,
): { blocks?: Block[]; dataPoolId?: string } {
  const product = offeredProduct(request, productId);
  const blocks = (recurringDataBlocks ?? []).filter(({ count }) => count > 0);
  if (blocks.some((block) => !product.blocks.some((each) => each.productId === block.productId))) {
    refuse('The product does not offer that data block');
  }
  if (!dataPoolId) {
    const lacksData = product.family === 'blocks' && blocks.length === 0;
    return lacksData ? refuse('The product needs recurring data or a data pool') : { blocks };
  }
  if (blocks.length > 0) refuse('Send recurring data blocks or a data pool, not both');
  const [pooled] = ownRecord(request, pools, dataPoolId).blocks;
  if (!product.blocks.some((each) => each.productId === pooled?.productId)) {
    refuse('The data pool is for another product');
  }
  return { dataPoolId };
}

export function activeLine(request: SimRequest): SimLine {
  const line = ownRecord(request, lines);
  return line.active ? line : refuse('The service line is not active');
}

export function place({ store, now }: SimRequest, line: SimLine, order: Order) {
  recordOrder(store, line, order, now());
  return ok();
}

function presentDataProduct({ productId, price, gigabytes }: DataProduct) {
  return { productId, price, isoCurrencyCode: 'USD', dataAmount: gigabytes, dataUnit: 'GB' };
}

/** The line shows the choice at once, though an opt-out stops the charges only after a delay. */
function setOptIn(request: SimRequest, isOptedIn: boolean) {
  const line = activeLine(request);
  const now = request.now();
  place(request, line, { kind: 'opt', isOptedIn });
  return ok({
    productId: overageIdOf(line.productReferenceId),
    activatedDate: toIso(now),
    deactivatedDate: isOptedIn ? null : toIso(now + OPT_OUT_DELAY),
    isInOptInCoolDown: !isOptedIn,
  });
}

export const planEndpoints: Endpoints = {
  'GET /products'(request) {
    if (billingOf(request.store, request.accountNumber).refusesProducts) {
      return refusal('No products are loaded on this account');
    }
    return page(request, productsOf(request.store), (product) => ({
      productReferenceId: product.productReferenceId,
      name: product.name,
      price: product.price,
      isoCurrencyCode: 'USD',
      isSla: product.topUp !== null,
      maxNumberOfUserTerminals: product.maxTerminals,
      ...(product.topUp && {
        dataProducts: {
          topUpProduct: presentDataProduct(product.topUp),
          dataBlockProducts: product.blocks.map(presentDataProduct),
        },
      }),
    }));
  },

  /** On a cancelled line this is also how service is resumed. */
  'PUT /service-lines/{}/product'(request) {
    const line = ownRecord(request, lines);
    const body = dataSchema
      .extend({ productReferenceId: z.string(), delayUpdate: z.boolean().nullish() })
      .parse(request.body);
    const productId = body.productReferenceId;
    const keepsData =
      productId === line.productReferenceId && !body.recurringDataBlocks && !body.dataPoolId;
    const data = keepsData ? {} : checkedData(request, productId, body);
    const delay = body.delayUpdate ?? undefined;
    return place(request, line, { kind: 'product', productId, delay, ...data });
  },

  'PUT /service-lines/{}/data/recurring'(request) {
    const line = activeLine(request);
    const body = dataSchema
      .extend({ applyToCurrentMonth: z.boolean().nullish() })
      .parse(request.body);
    if (!offeredProduct(request, line.productReferenceId).topUp) {
      return refusal('Recurring data needs a top-up plan');
    }
    const data = checkedData(request, line.productReferenceId, body);
    const applyNow = body.applyToCurrentMonth ?? false;
    return place(request, line, { kind: 'recurring', applyNow, ...data });
  },

  /** Sent twice, it buys twice. */
  'POST /service-lines/{}/data/top-up'(request) {
    const line = activeLine(request);
    const block = blockSchema.extend({ count: z.int().min(1) }).parse(request.body);
    if (offeredProduct(request, line.productReferenceId).topUp?.productId !== block.productId) {
      return refusal("The line's plan does not offer that top-up");
    }
    return place(request, line, { kind: 'top-up', ...block });
  },

  'POST /service-lines/{}/data/opt-in': (request) => setOptIn(request, true),
  'POST /service-lines/{}/data/opt-out': (request) => setOptIn(request, false),

  'GET /service-lines/{}/billing-cycles/partial-periods'(request) {
    const subscription = subscriptionOf(request.store, ownRecord(request, lines));
    return ok(partialPeriodsOf(subscription, request.now()));
  },
};

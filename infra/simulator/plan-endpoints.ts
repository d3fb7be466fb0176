import * as z from 'zod';
import { ok, ownRecord, page, refusal, Rejection, type Endpoints } from './endpoint';
import type { SimRequest } from './endpoint';
import { cycleAt, dueChanges, findProduct, planOf, plans, PRODUCTS } from './plans';
import { recurringBlocksAt, setRecurringBlocks, type Block, type DataProduct } from './plans';
import { lines } from './records';

const blockSchema = z.object({ productId: z.string(), count: z.int().min(0) });
export const blocksSchema = z.array(blockSchema).nullish();

/** The product, if it exists and offers these blocks. */
export function offeredProduct(productReferenceId: string, blocks: Block[]) {
  const product = findProduct(productReferenceId);
  if (!product) throw new Rejection(refusal('The product is not available to this account'));
  if (blocks.some((block) => !product.blocks.some((each) => each.productId === block.productId))) {
    throw new Rejection(refusal('The product does not offer that data block'));
  }
  return product;
}

function activeLine(request: SimRequest) {
  const line = ownRecord(request, lines);
  if (!line.active) throw new Rejection(refusal('The service line is not active'));
  return line;
}

function presentDataProduct({ productId, price, gigabytes }: DataProduct) {
  return { productId, price, isoCurrencyCode: 'USD', dataAmount: gigabytes, dataUnit: 'GB' };
}

function setOptIn(request: SimRequest, isOptedIn: boolean) {
  const line = activeLine(request);
  const productId = `${line.productReferenceId}-overage`;
  const optInProductId = isOptedIn ? productId : null;
  lines(request.store).put(line.serviceLineNumber, { ...line, optInProductId });
  const now = new Date(request.now()).toISOString();
  const deactivatedDate = isOptedIn ? null : now;
  return ok({ productId, activatedDate: now, deactivatedDate, isInOptInCoolDown: false });
}

export const planEndpoints: Endpoints = {
  'GET /products': (request) =>
    page(request, PRODUCTS, ({ productReferenceId, name, price, maxTerminals, topUp, blocks }) => ({
      productReferenceId,
      name,
      price,
      isoCurrencyCode: 'USD',
      isSla: topUp !== null,
      maxNumberOfUserTerminals: maxTerminals,
      ...(topUp && {
        dataProducts: {
          topUpProduct: presentDataProduct(topUp),
          dataBlockProducts: blocks.map(presentDataProduct),
        },
      }),
    })),

  /** On a cancelled line this is also how service is resumed. */
  'PUT /service-lines/{}/product'(request) {
    const { store, now } = request;
    const line = ownRecord(request, lines);
    const { serviceLineNumber } = line;
    const { productReferenceId, recurringDataBlocks, delayUpdate } = z
      .object({
        productReferenceId: z.string(),
        recurringDataBlocks: blocksSchema,
        delayUpdate: z.boolean().nullish(),
      })
      .parse(request.body);
    const { price } = offeredProduct(productReferenceId, recurringDataBlocks ?? []);
    const isDowngrade = price < (findProduct(line.productReferenceId)?.price ?? 0);
    const isDelayed = line.active && (delayUpdate ?? isDowngrade);
    const cycle = cycleAt(line, now());

    if (recurringDataBlocks || productReferenceId !== line.productReferenceId) {
      setRecurringBlocks(
        store,
        line,
        isDelayed ? cycle.end : cycle.start,
        recurringDataBlocks ?? [],
      );
    }
    const change = isDelayed
      ? { delayedProductId: productReferenceId }
      : { productReferenceId, delayedProductId: null };
    lines(store).put(serviceLineNumber, { ...line, ...change, active: true, endDate: null });
    if (isDelayed) dueChanges(store).put(serviceLineNumber, { serviceLineNumber, at: cycle.end });
    return ok();
  },

  'PUT /service-lines/{}/data/recurring'(request) {
    const line = activeLine(request);
    const { recurringDataBlocks, applyToCurrentMonth } = z
      .object({ recurringDataBlocks: blocksSchema, applyToCurrentMonth: z.boolean().nullish() })
      .parse(request.body);
    const wanted = recurringDataBlocks ?? [];
    if (!offeredProduct(line.productReferenceId, wanted).topUp) {
      return refusal('Recurring data needs a top-up plan');
    }
    const cycle = cycleAt(line, request.now());
    if (applyToCurrentMonth) {
      // Lowering a count takes nothing back this cycle.
      const held = recurringBlocksAt(planOf(request.store, line), cycle.start);
      const most = [...held, ...wanted].sort((a, b) => a.count - b.count);
      const merged = new Map(most.map((block) => [block.productId, block]));
      setRecurringBlocks(request.store, line, cycle.start, [...merged.values()]);
    }
    setRecurringBlocks(request.store, line, cycle.end, wanted);
    return ok();
  },

  /** Sent twice, it buys twice. */
  'POST /service-lines/{}/data/top-up'(request) {
    const line = activeLine(request);
    const block = blockSchema.extend({ count: z.int().min(1) }).parse(request.body);
    if (findProduct(line.productReferenceId)?.topUp?.productId !== block.productId) {
      return refusal("The line's plan does not offer that top-up");
    }
    const plan = planOf(request.store, line);
    const topUps = [...plan.topUps, { ...block, at: request.now() }];
    plans(request.store).put(line.serviceLineNumber, { ...plan, topUps });
    return ok();
  },

  'POST /service-lines/{}/data/opt-in': (request) => setOptIn(request, true),
  'POST /service-lines/{}/data/opt-out': (request) => setOptIn(request, false),
};

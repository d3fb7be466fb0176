import { toIso } from '#shared/time/durations';
import { addedProducts, applyDueChanges, dueChanges, plans, recordOrder, savePlan } from '../plans';
import { lines, type SimLine } from '../records';
import type { Store } from '../store';
import { billingOf, linesOf, pools, revisions, setBilling } from './books';
import type { InvoiceError } from './invoice-errors';
import { invoiceControls } from './issued-invoices';
import type { Block, SimDay } from './model';
import { startSubscription, type Order } from './orders';
import { cycleOn } from './periods';
import { PRODUCTS, type SimProduct } from './products';

// What a test or the demo can do at Starlink that the API does not offer, in the past too.

export { setBilling } from './books';
export { invoicesOf } from './issued-invoices';
export { meteredPlan } from './products';

function lineOf(store: Store, serviceLineNumber: string): SimLine {
  const line = lines(store).get(serviceLineNumber);
  if (!line) throw new Error(`The simulator has no line ${serviceLineNumber}`);
  return line;
}

export function setBillDay(store: Store, accountNumber: string, billDay: number): void {
  setBilling(store, accountNumber, { billDay });
  for (const line of linesOf(store, accountNumber)) {
    lines(store).put(line.serviceLineNumber, { ...line, billDay });
  }
}

export function addProduct(store: Store, product: SimProduct): SimProduct {
  return addedProducts(store).put(product.productReferenceId, product);
}

/** Wipes the line's past: it started at `at`, opted out. */
export function restartLine(
  store: Store,
  serviceLineNumber: string,
  { at, ...wanted }: { productId: string; blocks?: Block[]; dataPoolId?: string; at: number },
): void {
  lines(store).put(serviceLineNumber, {
    ...lineOf(store, serviceLineNumber),
    productReferenceId: wanted.productId,
    delayedProductId: null,
    optInProductId: null,
    startDate: toIso(at),
    endDate: null,
    active: true,
  });
  dueChanges(store).delete(serviceLineNumber);
  plans(store).delete(serviceLineNumber);
  const started = startSubscription({ ...wanted, serviceLineNumber, billDay: 1 }, at);
  savePlan(store, { ...started, optIns: [] });
}

/** As if the order had come through the API at `at`. Place a line's orders oldest first. */
export function placeOrder(store: Store, serviceLineNumber: string, order: Order, at: number) {
  applyDueChanges(store, at);
  recordOrder(store, lineOf(store, serviceLineNumber), order, at);
}

interface NewPool {
  dataPoolId: string;
  blocks: Block[];
  /** A time in its first cycle. */
  from: number;
  nickname?: string;
  automaticTopUp?: boolean;
}

/** The pool is for the plan that offers its blocks. */
export function addPool(store: Store, accountNumber: string, wanted: NewPool): void {
  const { dataPoolId, blocks, nickname = null, automaticTopUp = false } = wanted;
  const plan = PRODUCTS.find((product) =>
    product.blocks.some(({ productId }) => productId === blocks[0]?.productId),
  );
  if (!plan) throw new Error('No plan offers those blocks');
  const from = cycleOn(billingOf(store, accountNumber).billDay ?? 1, wanted.from).start;
  pools(store).put(dataPoolId, {
    accountNumber,
    dataPoolId,
    nickname,
    productId: plan.productReferenceId,
    from,
    blocks,
    automaticTopUp: [{ from, isEnabled: automaticTopUp }],
  });
}

/** From `at` on, the UTC day `YYYY-MM-DD` reads otherwise. The next invoice has the difference. */
export function reviseUsage(
  store: Store,
  serviceLineNumber: string,
  day: string,
  counted: Partial<SimDay>,
  at: number,
): void {
  const revision = { serviceLineNumber, day: Date.parse(day), counted, at };
  revisions(store).put(`${serviceLineNumber} ${day} ${at}`, revision);
}

export function plantInvoiceError(store: Store, invoiceId: string, error: InvoiceError): void {
  const control = invoiceControls(store).get(invoiceId);
  invoiceControls(store).put(invoiceId, {
    ...control,
    errors: [...(control?.errors ?? []), error],
  });
}

export function setInvoiceState(
  store: Store,
  invoiceId: string,
  state: 'paid' | 'unpaid' | 'cancelled',
): void {
  invoiceControls(store).put(invoiceId, { ...invoiceControls(store).get(invoiceId), state });
}

import { toIso } from '#shared/time/durations';
import type { BoughtBlock } from './blocks';
import { meterCycle, wasMember, type MeteredLine } from './meter';
import { hundredths, type Books, type Span, type Subscription } from './model';
import { cycleOn, runsIn, shareLeft } from './periods';
import { findDataProduct, findProduct, overageIdOf, type SimProduct } from './products';

export interface InvoiceLine {
  productReferenceId: string;
  productDescription: string;
  serviceName: string | null;
  serviceLineNumbers: string[];
  quantity: number;
  unitPrice: number;
  subTotal: number;
  taxAmount: number;
  servicePeriodStartDate: string | null;
  servicePeriodEndDate: string | null;
}

interface Charge extends Span {
  productId: string;
  description: string;
  /** A service line number, or a pool's id. */
  owner: string;
  serviceLineNumbers: string[];
  quantity: number;
  unitPrice: number;
  amount: number;
  /** `use` is billed after the cycle like `arrears`, and can be revised afterwards. */
  timing: 'advance' | 'arrears' | 'use';
}

type Owner = Pick<Charge, 'owner' | 'serviceLineNumbers'>;

const ownerOf = ({ serviceLineNumber }: Subscription): Owner => ({
  owner: serviceLineNumber,
  serviceLineNumbers: [serviceLineNumber],
});

/** Days that are paid for are never refunded, nor charged again. A dearer plan replaces them. */
function planCharges(books: Books, line: Subscription, cycle: Span): Charge[] {
  const charges: Charge[] = [];
  let paid: SimProduct | undefined;
  for (const { productId, start } of runsIn(line, cycle)) {
    const product = findProduct(productId, books.products);
    if (!product || (paid && product.price <= paid.price)) continue;
    const charge = ({ productReferenceId, name, price }: SimProduct, sign: number): Charge => ({
      ...ownerOf(line),
      productId: productReferenceId,
      description: name,
      quantity: sign * shareLeft(cycle, start),
      unitPrice: price,
      amount: sign * hundredths(price * shareLeft(cycle, start)),
      start,
      end: cycle.end,
      timing: start === cycle.start ? 'advance' : 'arrears',
    });
    if (paid) charges.push(charge(paid, -1));
    charges.push(charge(product, 1));
    paid = product;
  }
  return charges;
}

function blockCharge(books: Books, owner: Owner, block: BoughtBlock, cycle: Span): Charge {
  const isRecurring = block.type === 'RecurringPerBillingCycle';
  const size = findDataProduct(block.productId, books.products)?.gigabytes;
  const ordered = isRecurring && block.at === cycle.start ? 'advance' : 'arrears';
  return {
    ...owner,
    productId: block.productId,
    description: `${size} GB ${isRecurring ? 'Data Block' : 'Top-Up'}`,
    quantity: block.count * block.share,
    unitPrice: block.listPrice,
    amount: hundredths(block.count * block.price),
    start: block.at,
    end: cycle.end,
    timing: block.type === 'Overage' ? 'use' : ordered,
  };
}

function overageCharges({ subscription, allowances }: MeteredLine, cycle: Span): Charge[] {
  return allowances
    .filter(({ overageGb }) => hundredths(overageGb) > 0)
    .map(({ product, overageGb, from }) => ({
      ...ownerOf(subscription),
      productId: overageIdOf(product.productReferenceId),
      description: `${product.name} Overage`,
      quantity: hundredths(overageGb),
      unitPrice: product.overagePricePerGb,
      amount: hundredths(hundredths(overageGb) * product.overagePricePerGb),
      start: from,
      end: cycle.end,
      timing: 'use',
    }));
}

/** Everything that a cycle costs, as known at `now`. */
function chargesOf(books: Books, lines: Subscription[], cycle: Span, now: number): Charge[] {
  const metered = meterCycle(books, lines, cycle, now);
  const own = [...metered.lines.values()].flatMap((line) => [
    ...planCharges(books, line.subscription, cycle),
    ...line.blocks.map((block) => blockCharge(books, ownerOf(line.subscription), block, cycle)),
    ...overageCharges(line, cycle),
  ]);
  const shared = metered.pools.flatMap(({ pool, blocks }) => {
    if (new Date(pool.from).getUTCDate() !== new Date(cycle.start).getUTCDate()) return [];
    const serviceLineNumbers = lines
      .filter((line) =>
        wasMember(line, pool.dataPoolId, { ...cycle, end: Math.min(cycle.end, now + 1) }),
      )
      .map((line) => line.serviceLineNumber);
    const owner = { owner: pool.dataPoolId, serviceLineNumbers };
    return blocks.map((block) => blockCharge(books, owner, block, cycle));
  });
  return [...own, ...shared];
}

/** What the revisions since the last invoice add to, or take from, a cycle that was invoiced. */
function differences(books: Books, lines: Subscription[], cycle: Span, since: Span): Charge[] {
  const totals = new Map<string, Charge>();
  const add = (now: number, sign: number) => {
    for (const charge of chargesOf(books, lines, cycle, now)) {
      if (charge.timing !== 'use') continue;
      const key = `${charge.owner} ${charge.productId}`;
      const { quantity = 0, amount = 0 } = totals.get(key) ?? {};
      totals.set(key, {
        ...charge,
        ...cycle,
        quantity: quantity + sign * charge.quantity,
        amount: hundredths(amount + sign * charge.amount),
      });
    }
  };
  add(since.start, -1);
  add(since.end, 1);
  return [...totals.values()].filter(({ amount }) => amount !== 0);
}

function toInvoiceLine(charge: Charge): InvoiceLine {
  return {
    productReferenceId: charge.productId,
    productDescription: charge.description,
    serviceName: null,
    serviceLineNumbers: charge.serviceLineNumbers,
    quantity: Number(charge.quantity.toFixed(6)),
    unitPrice: charge.unitPrice,
    subTotal: charge.amount,
    taxAmount: 0,
    servicePeriodStartDate: toIso(charge.start),
    servicePeriodEndDate: toIso(charge.end),
  };
}

/** The coming cycle's recurring fees, and the past cycle's prorations, top-ups and overage. */
export function invoiceLinesOn(books: Books, billDate: number): InvoiceLine[] {
  const billDay = new Date(billDate).getUTCDate();
  const lines = books.subscriptions.filter((line) => line.billDay === billDay);
  const past = cycleOn(billDay, billDate - 1);
  const revisedCycleStarts = books.revisions
    .filter(({ at, day }) => past.start < at && at <= billDate && day < past.start)
    .map(({ day }) => cycleOn(billDay, day).start);

  const coming = chargesOf(books, lines, cycleOn(billDay, billDate), billDate);
  return [
    ...coming.filter(({ timing }) => timing === 'advance'),
    ...chargesOf(books, lines, past, billDate).filter(({ timing }) => timing !== 'advance'),
    ...[...new Set(revisedCycleStarts)].flatMap((start) =>
      differences(books, lines, cycleOn(billDay, start), past),
    ),
  ].map(toInvoiceLine);
}

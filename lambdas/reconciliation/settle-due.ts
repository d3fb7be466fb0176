import Big from 'big.js';
import { decimalsOf, sumOf } from '#shared/money/money';
import { groupBy } from '../platform/chunks';
import { PLAN, type Due } from './dues';
import type { Invoice } from './invoice';
import type { Charge } from './place-lines';

const ZERO = new Big(0);

/** The dates of the first and last invoice that charges are looked for in. */
interface Window {
  firstDay: number;
  lastDay: number;
}

/** What one invoice charges towards a due. `matched` and `difference` add up to its charges. */
export interface Instalment {
  invoice: Invoice;
  charges: Charge[];
  matched: Big;
  difference: Big;
  hasOtherPrice: boolean;
}

export interface Settlement {
  due: Due;
  instalments: Instalment[];
  /** Expected, and on no invoice of the window. */
  outstanding: Big;
  /** The part of that which should have been invoiced, and on which day. */
  missing: { amount: Big; day: number } | null;
}

/** Starlink prorates a plan to the second and we by the day. Shares and fractions are rounded. */
function toleranceOf({ item, costs, cycle, currency }: Due, charges: Charge[]): Big {
  const isProrated = charges.some(({ line }) => !Number.isInteger(line.quantity));
  if (item === PLAN && isProrated) {
    const dayPrices = sumOf(costs.map(({ unitCost }) => unitCost?.amount ?? 0));
    return dayPrices.div(cycle.end - cycle.start);
  }
  const isRounded = isProrated || costs.some(({ poolId }) => poolId !== null);
  const cent = new Big(10).pow(-decimalsOf(currency));
  return isRounded ? cent.times(costs.length + charges.length).div(2) : ZERO;
}

function isExpectedPrice({ costs }: Due, { line }: Charge): boolean {
  const price = new Big(line.unitPrice ?? 0).abs();
  return costs.some(({ unitCost }) => unitCost === null || price.eq(unitCost.amount));
}

/** A cheaper plan than expected may be the one that the line had before a change. */
function isUnderpriced(due: Due, charge: Charge): boolean {
  const isSameProduct = due.costs.some(({ productId }) => productId === charge.line.productId);
  return (isSameProduct || due.item !== PLAN) && !isExpectedPrice(due, charge);
}

function dueBy({ cycle, total, advance }: Due, day: number): Big {
  if (day >= cycle.end) return total;
  return day >= cycle.start ? advance : ZERO;
}

/** What is taken to be on invoices from before the window. Recurring data usually is, in full. */
function invoicedEarlier(due: Due, invoiced: Big, { firstDay }: Window): Big {
  const isRecurring = due.costs.some(({ kind }) => kind === 'recurring_data');
  if (!isRecurring || due.cycle.start >= firstDay) return dueBy(due, firstDay - 1);
  return invoiced.lt(due.total) ? due.total.minus(invoiced) : ZERO;
}

function mostAllowedBy(due: Due, day: number): Big {
  return day <= due.cycle.start && due.advance.gt(0) ? due.advance : due.total;
}

/** One invoice's charges towards a due, with what the invoices before it have covered. */
interface Step {
  invoice: Invoice;
  charges: Charge[];
  covered: Big;
  /** It must have charged all that is due by this day. */
  dueDay: number;
}

/** The part of an invoice's amount that was expected: all of it, unless it is too much or too cheap. */
function expectedPart(due: Due, amount: Big, step: Step, tolerance: Big): Big {
  const { invoice, charges, covered, dueDay } = step;
  const most = mostAllowedBy(due, invoice.day).minus(covered);
  const least = dueBy(due, dueDay).minus(covered);
  const isPlanInAdvance = invoice.day <= due.cycle.start && due.item === PLAN;
  const leeway = isPlanInAdvance ? ZERO : tolerance;
  if (amount.gt(most.plus(leeway))) return most;

  const isCheap = charges.some((charge) => isUnderpriced(due, charge));
  const isUnexpectedCredit = amount.lt(0) && least.eq(0);
  const isShort = amount.lt(least.minus(leeway)) && (isCheap || isUnexpectedCredit);
  if (!isShort) return amount;
  return least.lt(most) ? least : most;
}

interface Coverage {
  charges: Charge[];
  /** By invoices from before the window. */
  before: Big;
  /** By those and the window's own. */
  covered: Big;
  tolerance: Big;
}

function missingOf(due: Due, coverage: Coverage, { lastDay }: Window): Settlement['missing'] {
  const { charges, before, covered, tolerance } = coverage;
  const amount = dueBy(due, lastDay).minus(covered).round(decimalsOf(due.currency));
  if (amount.lte(tolerance)) return null;
  // While the cycle runs, a smaller advance may be that of a plan which the line has since left.
  if (lastDay < due.cycle.end && charges.length > 0) return null;
  const isAdvance = charges.length === 0 && before.eq(0) && due.advance.gt(0);
  return { amount, day: isAdvance ? due.cycle.start : due.cycle.end };
}

/** Sets a due's charges against it, invoice by invoice. `charges` are in the order of their dates. */
export function settle(due: Due, charges: Charge[], window: Window): Settlement {
  const tolerance = toleranceOf(due, charges);
  const invoiced = sumOf(charges.map(({ amount }) => amount));
  // An overcharge that a later invoice credits is no finding.
  const addsUp = invoiced.minus(due.total).abs().lte(tolerance);
  const before = addsUp ? ZERO : invoicedEarlier(due, invoiced, window);
  let covered = before;

  const byInvoice = [...groupBy(charges, ({ invoice }) => invoice)];
  const instalments = byInvoice.map(([invoice, onIt], position): Instalment => {
    const amount = sumOf(onIt.map((charge) => charge.amount));
    const dueDay = position === byInvoice.length - 1 ? window.lastDay : invoice.day;
    const step = { invoice, charges: onIt, covered, dueDay };
    const expected = addsUp ? amount : expectedPart(due, amount, step, tolerance);
    const matched = expected.round(decimalsOf(due.currency));
    covered = covered.plus(matched);
    const hasOtherPrice = onIt.some((charge) => !isExpectedPrice(due, charge));
    return { invoice, charges: onIt, matched, difference: amount.minus(matched), hasOtherPrice };
  });

  const left = due.total.minus(covered);
  return {
    due,
    instalments,
    outstanding: before.plus(left.gt(tolerance) ? left : 0),
    missing: missingOf(due, { charges, before, covered, tolerance }, window),
  };
}

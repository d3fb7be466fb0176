import Big from 'big.js';
import { decimalsOf, sumOf } from '#shared/money/money';
import type { FindingKind } from '#shared/reconciliation/finding';
import { DAY, toIso } from '#shared/time/durations';
import { OVERAGE, PLAN, type Due, type DueIndex, type KnownLine } from './dues';
import type { Invoice, InvoiceLine } from './invoice';

const HARDWARE = /\b(kits?|hardware|dish|antenna|terminal|router|mount|cable|adapter|shipping)\b/i;

export interface Knowledge {
  lines: ReadonlyMap<string, KnownLine>;
  planIds: ReadonlySet<string>;
  blockIds: ReadonlySet<string>;
  dues: DueIndex;
}

/** An invoice line, or the part of it that falls to one of the service lines that it names. */
export interface Charge {
  invoice: Invoice;
  line: InvoiceLine;
  serviceLineNumber: string | null;
  amount: Big;
  /** Undefined where nothing was due. */
  dueKey: string | undefined;
}

/** Null for what is neither a plan nor data. */
function itemOf({ productId }: InvoiceLine, known: Knowledge): string | null {
  if (known.planIds.has(productId)) return PLAN;
  if (known.blockIds.has(productId)) return productId;
  return /overage/i.test(productId) ? OVERAGE : null;
}

/** Without a period, a plan is taken to be for the coming cycle, and data for the past one. */
function dayOfCharge(invoice: Invoice, line: InvoiceLine, item: string | null): number {
  if (line.from !== null) return Math.floor(line.from / DAY);
  return item === PLAN ? invoice.day : invoice.day - 1;
}

/** Shares that add up to the amount exactly, each within a cent of its proportion. */
function split(amount: Big, weights: Big[], currency: string): Big[] {
  const all = sumOf(weights);
  let [weighed, given] = [new Big(0), new Big(0)];
  return weights.map((weight, position) => {
    weighed = weighed.plus(weight);
    const exact = all.eq(0)
      ? amount.times(position + 1).div(weights.length)
      : amount.times(weighed).div(all);
    const share = exact.round(decimalsOf(currency)).minus(given);
    given = given.plus(share);
    return share;
  });
}

interface Payer {
  serviceLineNumber: string | null;
  due: Due | undefined;
}

/** A pool stands for its members. One that has blocks of its own too is judged by the amount. */
function payersOf(line: InvoiceLine, duesOf: (serviceLineNumber: string) => Due[]): Payer[] {
  const named = line.serviceLineNumbers.map((serviceLineNumber) => {
    const dues = duesOf(serviceLineNumber);
    const pool = dues.find((due) => due.serviceLineNumber === null);
    return { serviceLineNumber, pool, due: dues.find((due) => due !== pool) };
  });
  const pools = [...new Set(named.flatMap(({ pool }) => pool ?? []))].map((due) => ({
    serviceLineNumber: null,
    due,
  }));
  const own = named.filter(({ due }) => due);
  if (pools.length === 0 || (named.length === 1 && own.length === 1)) return named;
  const gap = (payers: Payer[]) =>
    sumOf(payers.map(({ due }) => due?.total ?? 0))
      .minus(line.amount)
      .abs();
  return gap([...pools, ...own]).lt(gap(pools)) ? [...pools, ...own] : pools;
}

/** Starlink gives no split of a line that names several: a plan is shared equally, data as expected. */
export function chargesOf(invoice: Invoice, line: InvoiceLine, known: Knowledge): Charge[] {
  const item = itemOf(line, known);
  const day = dayOfCharge(invoice, line, item);
  const fits = (due: Due) => due.item === item && due.currency === invoice.currency;
  const amount = new Big(line.amount);
  if (line.serviceLineNumbers.length === 0) {
    const pools = known.dues.ofPools(day).filter(fits);
    const dueKey = pools.length === 1 ? pools[0]?.key : undefined;
    return [{ invoice, line, serviceLineNumber: null, amount, dueKey }];
  }

  const payers = payersOf(line, (number) => known.dues.ofLine(number, day).filter(fits));
  const unit = new Big(line.unitPrice ?? 0).abs();
  const hasPool = payers.some(({ serviceLineNumber }) => serviceLineNumber === null);
  const isOneEach = !hasPool && (item === PLAN || line.quantity === payers.length);
  const weights = payers.map(({ due }) => (isOneEach ? new Big(1) : (due?.total ?? unit)));
  const shares = payers.length === 1 ? [amount] : split(amount, weights, invoice.currency);
  return payers.map(({ serviceLineNumber, due }, at) => ({
    invoice,
    line,
    serviceLineNumber,
    amount: shares[at] ?? new Big(0),
    dueKey: due?.key,
  }));
}

function endBefore({ endDate, pauses }: KnownLine, day: number): number | undefined {
  const ended = endDate ? [{ from: Date.parse(endDate), to: Infinity }] : [];
  return [...pauses, ...ended].find(({ from, to }) => from <= day * DAY && day * DAY < to)?.from;
}

/** Why nothing was due for a charge. */
export function explainStray(
  { invoice, line, serviceLineNumber }: Charge,
  known: Knowledge,
): { kind: FindingKind; reason: string } {
  const item = itemOf(line, known);
  if (invoice.isCancelled) return { kind: 'cancelled', reason: 'Starlink cancelled the invoice.' };
  if (item === null && HARDWARE.test(`${line.description} ${line.productId}`)) {
    return { kind: 'hardware', reason: 'It is equipment, which no statement bills by itself.' };
  }
  if (serviceLineNumber === null) {
    return { kind: 'unexplained', reason: 'It names no service line.' };
  }
  const serviceLine = known.lines.get(serviceLineNumber);
  if (!serviceLine) return { kind: 'unknown_line', reason: 'This account has no such line.' };

  const day = dayOfCharge(invoice, line, item);
  const endedAt = endBefore(serviceLine, day);
  if (endedAt !== undefined) {
    return { kind: 'after_end', reason: `Service ended on ${toIso(endedAt).slice(0, 10)}.` };
  }
  if (item === null) {
    return { kind: 'unexplained', reason: "It is not one of the account's products." };
  }
  const ofCycle = known.dues.ofLine(serviceLineNumber, day);
  if (item !== PLAN && ofCycle.some((due) => due.currency === invoice.currency)) {
    return { kind: 'quantity', reason: "The line's usage shows none of it in this cycle." };
  }
  const reason = `No usage with a price in ${invoice.currency} has been read for this period.`;
  return { kind: 'unexplained', reason };
}

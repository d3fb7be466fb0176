import Big from 'big.js';
import { toAmount } from '#shared/money/money';
import { dayOf } from '#shared/statements/calendar';
import type { Attachment, Sellable } from '#shared/statements/price-contracts';
import type { Flag, Row } from '#shared/statements/statement';
import { DAY } from '#shared/time/durations';
import type { Line } from '../lines/line';
import type { Cycle } from '../usage/cycle';
import { cycleCharges, NO_FIGURES, type Charge, type Purchase } from './cycle-charges';
import { differences, marginOf } from './differences';
import { spanOf } from './held-days';
import type { CycleTerms, Entry, Ledger } from './ledger';
import { isWithin, type Period } from './period';
import type { Price, PriceBook } from './price-book';

export interface LineFacts {
  line: Line;
  /** Oldest first. */
  cycles: Cycle[];
  attachments: Attachment[];
  purchases: Purchase[];
  /** As the last finalised month left it. */
  ledger: Ledger | undefined;
}

function termsOf({ line, cycles, ledger }: LineFacts, cycle: Cycle, book: PriceBook): CycleTerms {
  const span = spanOf(cycle);
  const before = ledger?.cycles.find((each) => each.start === span.start);
  // Starlink names no plan for a cycle that closed before the first sync: the next known one stands in.
  const named = cycles.find((each) => each.start >= cycle.start && each.productId);
  const productId = before?.productId ?? named?.productId ?? line.productId;
  return {
    ...span,
    productId,
    planCost: before?.planCost ?? book.planCost(line.accountNumber, productId),
  };
}

function oneOffCharge(source: Attachment): Charge {
  const { clientId, firstDay, itemId, itemName: description, quantity } = source;
  const key = `${clientId}#${firstDay}#once#${itemId}`;
  const named = { key, clientId, kind: 'one_off' as const, description, source };
  const dated = { firstDay, lastDay: firstDay, ofDays: null };
  return { ...NO_FIGURES, ...named, ...dated, quantity, cost: null };
}

function priceOf(charge: Charge, billed: Entry | undefined, book: PriceBook): Price | null {
  const { source, clientId } = charge;
  // Once billed at a price, always at that price: only quantities are revised.
  if (billed && billed.unitPrice !== null) return { ...billed, unitPrice: billed.unitPrice };
  return 'productKey' in source
    ? book.ofProduct(source, clientId)
    : book.ofItem(source.itemId, source.billing, clientId);
}

function priced(charges: Charge[], billed: Entry[], book: PriceBook): Entry[] {
  const before = new Map(billed.map((entry) => [entry.key, entry]));
  const prices = charges.map((charge) => priceOf(charge, before.get(charge.key), book));
  return charges.map(({ source, ofDays, isUndated: _isUndated, ...charge }, position) => {
    const price = prices[position];
    const currency =
      price?.currency ??
      before.get(charge.key)?.currency ??
      prices.find((each, at) => each?.currency && charges[at]?.clientId === charge.clientId)
        ?.currency ??
      charge.cost?.currency ??
      'USD';
    const whole = new Big(price?.unitPrice ?? 0).times(charge.quantity);
    const amount = ofDays === null ? whole : whole.times(charge.daysCharged).div(ofDays);
    // Starlink charges nothing for the reseller's own items.
    const cost = 'productKey' in source ? charge.cost : { amount: '0', currency };
    return {
      ...charge,
      description: price?.description ?? charge.description,
      unitPrice: price?.unitPrice ?? null,
      amount: toAmount(amount, currency),
      currency,
      cost: cost && { ...cost, amount: toAmount(cost.amount, cost.currency) },
    };
  });
}

/** The ledger without what has grown too old to revise. */
function stillOpen(ledger: Ledger | undefined, period: Period) {
  const settled = ledger?.cycles.filter((each) => each.end <= period.revisableFrom) ?? [];
  return {
    settledUntil: Math.max(ledger?.settledUntil ?? 0, ...settled.map((each) => each.end)),
    billed: ledger?.entries.filter((entry) => isWithin(period, dayOf(entry.lastDay))) ?? [],
  };
}

/** A running line always has a cycle that has not ended. Without one, figures are missing. */
function isUsageBehind({ line, cycles }: LineFacts, period: Period): boolean {
  const until = Math.min(period.now, period.end * DAY);
  const wasHeld = line.assignments.some(
    ({ from, to }) =>
      Date.parse(from) < until && (to === null || dayOf(to) >= period.revisableFrom),
  );
  return line.active && wasHeld && (cycles.at(-1)?.end ?? 0) <= until;
}

/**
 * A line's rows for the month: all that is due up to the month's end, less all that was billed.
 * New cycles and revisions of old ones are the same subtraction, so nothing is billed twice.
 */
export function billLine(facts: LineFacts, period: Period, book: PriceBook) {
  const { serviceLineNumber, nickname } = facts.line;
  const { settledUntil, billed } = stillOpen(facts.ledger, period);
  const cycles: CycleTerms[] = [];
  const charges: Charge[] = [];
  let unbilledFrom = settledUntil;
  for (const cycle of facts.cycles) {
    const { start, end } = spanOf(cycle);
    if (!isWithin(period, end - 1) || end <= Math.max(start, unbilledFrom)) continue;
    const terms = termsOf(facts, cycle, book);
    cycles.push(terms);
    charges.push(...cycleCharges({ ...facts, cycle, terms, unbilledFrom }, book));
    unbilledFrom = end;
  }
  const oneOffs = facts.attachments.filter(
    (each) => each.billing === 'one_off' && isWithin(period, dayOf(each.firstDay)),
  );
  charges.push(...oneOffs.map(oneOffCharge));
  const entries = priced(charges, billed, book);

  const flags = new Map<string, Flag>();
  const flag = (problem: Flag['problem'], subject: string) =>
    flags.set(problem + subject, { serviceLineNumber, nickname, problem, subject });
  const unpriced: Sellable[] = [];
  const rows = differences(billed, entries).map(
    ({ key, isRevision, isReversal, ...change }): Row => {
      const { margin, rate } = marginOf(change, book);
      const charge = isReversal ? undefined : charges.find((each) => each.key === key);
      const isReplaced = charge?.kind === 'plan' && charge.daysCharged === 0;
      if (charge && change.unitPrice === null && !isReplaced) {
        flag('unpriced', change.description);
        if ('productKey' in charge.source) unpriced.push(charge.source);
      }
      if (charge?.isUndated) flag('undated_top_up', change.description);
      if (!change.cost) flag('no_cost', change.description);
      else if (margin === null) flag('no_rate', `${change.cost.currency} to ${change.currency}`);
      const isAdjustment = isRevision || dayOf(change.lastDay) < period.start;
      const hasChangedHands = facts.line.assignments.at(-1)?.clientId !== change.clientId;
      return {
        ...change,
        serviceLineNumber,
        nickname,
        hasChangedHands,
        isAdjustment,
        margin,
        rate,
      };
    },
  );
  if (isUsageBehind(facts, period)) flag('usage_behind', '');

  const ledger: Ledger = { serviceLineNumber, settledUntil, cycles, entries };
  return { ledger, rows, flags: [...flags.values()], unpriced };
}

import { dayOf } from '#shared/statements/calendar';
import { holdCorrections } from './corrections';
import { advanceCharges, cycleCharges, oneOffCharge } from './cycle-charges';
import { differences } from './differences';
import { flagsOf, isUnpriced } from './flags';
import type { Span } from './held-days';
import type { Tally } from './tally';
import { lineCosts, type BillingFacts } from './line-costs';
import { isWithin, type Period } from './period';
import type { PriceBook } from './price-book';
import { priceCharges } from './price-charges';
import { rowOf } from './rows';

/** The tally without what has grown too old to revise. */
export function stillOpen(tally: Tally | undefined, { revisableFrom }: Period) {
  const { settledUntil = 0, cycles = [], entries = [] } = tally ?? {};
  const settled = cycles.filter((each) => each.end <= revisableFrom);
  return {
    settledUntil: Math.max(settledUntil, ...settled.map((each) => each.end)),
    cycles: cycles.filter((each) => each.end > revisableFrom),
    entries: entries.filter((entry) => dayOf(entry.lastDay) >= revisableFrom),
  };
}

/** The cycles that have ended by the month's end, and the next for clients billed in advance. */
function chargesDue(facts: BillingFacts, period: Period, book: PriceBook, settledUntil: number) {
  const { attachments } = facts;
  const isWanted = ({ start, end }: Span) => end > period.revisableFrom && start <= period.end;
  const bills = lineCosts(facts, book, { settledUntil, isWanted }).map((costed) => {
    const cycle = { ...costed, attachments };
    if (cycle.terms.end <= period.end) {
      return { terms: [cycle.terms], charges: cycleCharges(cycle, book) };
    }
    const charges = advanceCharges(cycle, book);
    return { terms: charges.length > 0 ? [{ ...cycle.terms, earlyEnd: undefined }] : [], charges };
  });
  const oneOffs = attachments.filter(
    (each) => each.billing === 'one_off' && isWithin(period, dayOf(each.firstDay)),
  );
  return {
    cycles: bills.flatMap((bill) => bill.terms),
    charges: [...bills.flatMap((bill) => bill.charges), ...oneOffs.map(oneOffCharge)],
  };
}

/**
 * A line's rows for the month: all that is due up to the month's end, less all that was billed.
 * New cycles and revisions of old ones are the same subtraction, so nothing is billed twice.
 */
export function billLine(
  facts: BillingFacts,
  period: Period,
  book: PriceBook,
  acceptedCorrections = new Set<string>(),
) {
  const { line } = facts;
  const { settledUntil, ...billed } = stillOpen(facts.tally, period);
  const { cycles, charges } = chargesDue(facts, period, book, settledUntil);
  const due = { cycles, entries: priceCharges(charges, billed.entries, book) };
  const { corrections, ...allowed } = holdCorrections(line, billed, due, acceptedCorrections);
  const changes = differences(billed.entries, allowed.entries).map((change) => ({
    change,
    charge: change.isReversal ? undefined : charges.find((each) => each.key === change.key),
  }));
  const tally: Tally = { serviceLineNumber: line.serviceLineNumber, settledUntil, ...allowed };
  return {
    tally,
    corrections,
    rows: changes.map(({ change }) => rowOf(change, line, period, book)),
    flags: flagsOf(facts, changes, period, book),
    unpriced: changes
      .filter(isUnpriced)
      .flatMap(({ charge }) => (charge && 'productKey' in charge.source ? charge.source : [])),
  };
}

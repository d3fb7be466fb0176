import Big from 'big.js';
import type { Ledger } from '#shared/ledger/ledger';
import { turnoverByMonth } from '#shared/ledger/turnover';
import { sumOf, toAmount, type Money } from '#shared/money/money';
import type { Figures } from '#shared/receivables/contracts';
import type { Margin } from '#shared/reconciliation/contracts';
import { HOUR } from '#shared/time/durations';
import { perLedger } from '../ledger/all-ledgers';
import { Cache } from '../platform/cache';
import { marginsByClient } from '../reconciliation/margins';
import { listReports } from '../reconciliation/report-store';

const turnoverOf = perLedger((ledger) => turnoverByMonth(ledger.entries));
const marginCache = new Cache<Map<string, Margin>>(HOUR);

/** Gives the reader of a month's margins by client id, which are kept until it is reconciled again. */
export async function marginReader() {
  const reports = await listReports();
  return async (month: string): Promise<Map<string, Margin>> => {
    const editions = reports.filter((each) => each.month === month).map((each) => each.edition);
    if (editions.length === 0) return new Map();
    return marginCache.get(month, () => marginsByClient(month), editions.join());
  };
}

const amountsIn = (currency: string, totals: Money[] | null) =>
  (totals ?? []).filter((money) => money.currency === currency).map((money) => money.amount);

export const sellsIn = (currency: string, margin: Margin) =>
  margin.sell.some((money) => money.currency === currency);

function marginFigures(margins: Margin[], currency: string) {
  const known = margins.filter(({ margin }) => amountsIn(currency, margin).length > 0);
  const [first] = known;
  if (!first) return { margin: null, marginPercent: null, costBasis: null };
  const margin = sumOf(known.flatMap((each) => amountsIn(currency, each.margin)));
  const sell = sumOf(known.flatMap((each) => amountsIn(currency, each.sell)));
  const hasOneBasis = known.every(({ costBasis }) => costBasis === first.costBasis);
  return {
    margin: toAmount(margin, currency),
    marginPercent: sell.gt(0)
      ? Math.round((1000 * margin.toNumber()) / sell.toNumber()) / 10
      : null,
    costBasis: hasOneBasis ? first.costBasis : ('mixed' as const),
  };
}

/** The figures of one client, or of many together. */
export function figuresOf(
  ledgers: Ledger[],
  margins: Margin[],
  { month, currency }: { month: string; currency: string },
): Figures {
  const turnovers = ledgers.map((ledger) => turnoverOf(ledger)(month, currency));
  return {
    billed: toAmount(sumOf(turnovers.map((each) => each.billed)), currency),
    collected: toAmount(sumOf(turnovers.map((each) => each.collected)), currency),
    ...marginFigures(margins, currency),
  };
}

export function marginChange(margin: string | null, before: Margin | undefined, currency: string) {
  const [earlier] = amountsIn(currency, before?.margin ?? null);
  if (margin === null || earlier === undefined) return null;
  return toAmount(new Big(margin).minus(earlier), currency);
}

import { ageingOf, type Ageing } from '#shared/ledger/ageing';
import { ledgerAsOf, type Ledger } from '#shared/ledger/ledger';
import { perLedger } from '../ledger/all-ledgers';
import { groupBy } from '../platform/chunks';

/** A year of month ends, and a few other days. */
const MAX_DAYS_KEPT = 16;
const keptAgeings = perLedger(() => new Map<string, Ageing[]>());

export interface Moment {
  asOf: string;
  today: string;
}

/** From today on everything booked counts, as it does in a balance, even if dated tomorrow in UTC. */
export function ageingIn(ledger: Ledger, currency: string, { asOf, today }: Moment) {
  const kept = keptAgeings(ledger);
  const isPast = asOf < today;
  const key = `${asOf} ${isPast}`;
  const ageings = kept.get(key) ?? ageingOf(isPast ? ledgerAsOf(ledger, asOf) : ledger, asOf);
  if (kept.size >= MAX_DAYS_KEPT && !kept.has(key)) kept.clear();
  kept.set(key, ageings);
  return ageings.find((ageing) => ageing.currency === currency);
}

/** The currencies in use, that of the most clients first, and the one to show. */
export function chooseCurrency(ledgers: Ledger[], chosen: string | undefined) {
  const positions = ledgers.flatMap((ledger) => ledger.positions);
  const currencies = [...groupBy(positions, (position) => position.currency)]
    .sort(([a, inA], [b, inB]) => inB.length - inA.length || a.localeCompare(b))
    .map(([currency]) => currency);
  return { currencies, currency: chosen ?? currencies[0] ?? 'USD' };
}

import type { Plan } from '#shared/line-commands/plan';
import { toIso } from '#shared/time/durations';
import type { Draft } from './command';

/** A command's draft with its defaults and its date. */
export function planOf(draft: Draft, nextBillDate: string | null, now: number): Plan {
  const { isUnchanged = false, productId = null, count = null, price = [], kits = [] } = draft;
  const { per = 'once', applies = 'now' } = draft;
  const effectiveAt = applies === 'now' ? toIso(now) : nextBillDate;
  const cost = isUnchanged ? [] : price;
  return { isUnchanged, productId, count, price: cost, per, applies, effectiveAt, kits };
}

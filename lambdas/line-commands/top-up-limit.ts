import { idOf, may, type Principal } from '#shared/access/principal';
import { conflict } from '#shared/api/errors';
import { DAY } from '#shared/time/durations';
import { DEFAULT_TOP_UP_LIMIT, TOP_UP_LIMIT_DAYS } from '#shared/users/contracts';
import { allOrdersOf } from './order-store';

/** Call it under the line's lock. A top-up that Starlink never confirmed counts as bought. */
export async function checkTopUpLimit(caller: Principal, serviceLineNumber: string, count: number) {
  if (may(caller, 'service:buy')) return;
  const limit = (caller.kind === 'user' ? caller.user.topUpLimit : null) ?? DEFAULT_TOP_UP_LIMIT;
  const since = Date.now() - TOP_UP_LIMIT_DAYS * DAY;
  const bought = (await allOrdersOf(serviceLineNumber))
    .filter(({ type, outcome }) => type === 'top_up' && outcome !== 'refused')
    .filter(({ actor }) => (actor.keyId ?? actor.userId) === idOf(caller))
    .filter(({ orderedAt }) => Date.parse(orderedAt) > since)
    .reduce((sum, { plan }) => sum + (plan.count ?? 0), 0);
  if (bought + count <= limit) return;
  throw conflict(
    `Your top-up limit for a line is ${limit} in ${TOP_UP_LIMIT_DAYS} days, and you have bought ${bought} for this one. Ask an admin for more.`,
  );
}

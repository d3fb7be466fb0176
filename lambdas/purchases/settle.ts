import pMap from 'p-map';
import { MINUTE } from '#shared/time/durations';
import { findOrder } from '../line-commands/order-store';
import { succeeds } from '../platform/dynamo';
import { purchases, type Purchase } from './purchase-store';

/** Longer than any attempt lasts, so a purchase still pending then was left by a crash. */
const ABANDONED_AFTER = 5 * MINUTE;

/** Brings a purchase into line with its order. Null if nothing was bought, which frees the limit. */
export async function settle(purchase: Purchase): Promise<Purchase | null> {
  const outcome = (await findOrder(purchase.serviceLineNumber, purchase.orderId))?.outcome;
  if (outcome !== 'done' && outcome !== 'unconfirmed') {
    const isOwn = { condition: '#attempt = :attempt', values: { attempt: purchase.attempt } };
    await succeeds(purchases.delete(purchase, isOwn));
    return null;
  }
  const isUnsettled = {
    condition: '#status IN (:pending, :unconfirmed)',
    values: { pending: 'pending', unconfirmed: 'unconfirmed' },
  };
  await succeeds(purchases.set(purchase, { status: outcome }, isUnsettled));
  return { ...purchase, status: outcome };
}

export async function purchasesIn(clientId: string, month: string): Promise<Purchase[]> {
  const isAbandoned = ({ status, at }: Purchase) =>
    status === 'pending' && Date.parse(at) < Date.now() - ABANDONED_AFTER;
  const settled = await pMap(
    await purchases.query({ clientId, month }),
    (purchase) => (isAbandoned(purchase) ? settle(purchase) : purchase),
    { concurrency: 4 },
  );
  return settled.filter((purchase) => purchase !== null);
}

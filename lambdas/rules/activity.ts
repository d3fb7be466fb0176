import { formatMoney } from '#shared/money/money';
import { allOrdersOf, type Order } from '../line-commands/order-store';
import type { Line } from '../lines/line';
import { isRuleOrder } from './place-rule-order';
import { MAX_NOTES, ruleStates } from './state-store';

function describeOrder({ type, plan, change, outcome }: Order): string {
  const price = plan.price?.map(({ amount, currency }) => formatMoney(amount, currency)).join(', ');
  const switching = change.after?.isOptedIn ? 'Opted in to' : 'Opted out of';
  if (outcome === 'unconfirmed') {
    const asked = type === 'top_up' ? `1 block for ${price}` : 'a switch of automatic top-ups';
    return `Ordered ${asked}, with no answer from Starlink.`;
  }
  return type === 'top_up' ? `Bought 1 block for ${price}.` : `${switching} automatic top-ups.`;
}

/** What rules have lately done to a line, newest first. It names Starlink's prices. */
export async function activityOf({ serviceLineNumber }: Line) {
  const [orders, state] = await Promise.all([
    allOrdersOf(serviceLineNumber),
    ruleStates.get({ serviceLineNumber }),
  ]);
  const ordered = orders
    .filter((order) => isRuleOrder(order) && ['done', 'unconfirmed'].includes(order.outcome))
    .map((order) => ({ at: order.orderedAt, text: describeOrder(order) }));
  const all = [...ordered, ...(state?.notes ?? [])];
  return all.sort((a, b) => b.at.localeCompare(a.at)).slice(0, MAX_NOTES);
}

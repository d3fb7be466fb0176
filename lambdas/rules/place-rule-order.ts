import { isDeepStrictEqual } from 'node:util';
import { systemPrincipal } from '#shared/access/principal';
import type { LineCommand } from '#shared/line-commands/commands';
import { describeRule } from '#shared/rules/rule';
import { findOrder, type Order } from '../line-commands/order-store';
import { runCommand } from '../line-commands/run-command';
import { release, reserve } from './budget-store';
import { decide } from './decide';
import { gather, type Gathered } from './gather';
import { buyUnderOwnRule } from './own-rule';

const PREFIX = 'data-rule#';

/** What the order was decided on has changed since, so nothing was sent. */
export class Overtaken extends Error {}

export function isRuleOrder({ orderId, actor }: Order): boolean {
  return orderId.startsWith(PREFIX) && actor.userId === null && !actor.keyId;
}

export function ruleName({ applied }: Gathered): string {
  if (applied.agreement) return 'Automatic top-up';
  return `Data rule of the ${applied.scope}`;
}

/** Two ticks that see the same situation give their order the same id, so it is placed once. */
function orderFor(gathered: Gathered): { orderId: string; command: LineCommand } | null {
  const { cycle, orders, situation } = gathered;
  const decision = decide(situation);
  const idOf = (name: string) => `${PREFIX}${cycle.start}#${name}`;
  const settled = orders.filter(({ outcome }) => outcome === 'done' || outcome === 'unchanged');
  const optOuts = settled.filter(({ orderId }) => orderId.startsWith(idOf('opt-out'))).length;

  if (decision.step === 'buy') {
    return { orderId: idOf(`block-${decision.block}`), command: { type: 'top_up', count: 1 } };
  }
  if (decision.step !== 'opt_in' && decision.step !== 'opt_out') return null;
  const isOptedIn = decision.step === 'opt_in';
  const orderId = idOf(`${isOptedIn ? 'opt-in' : 'opt-out'}-${optOuts}`);
  // A person who opts the line out after the rule opted it in has the last word for this cycle.
  if (settled.some((order) => order.orderId === orderId)) return null;
  return { orderId, command: { type: 'set_overage', isOptedIn } };
}

/** Places the order that the rule calls for, if it calls for one. */
export async function placeRuleOrder(gathered: Gathered, deadline: number): Promise<void> {
  const wanted = orderFor(gathered);
  if (!wanted) return;
  const { line, situation } = gathered;
  const { serviceLineNumber } = line;
  const { orderId, command } = wanted;
  const spend = command.type === 'top_up' ? gathered.spend : null;
  let isReserved = false;

  // Under the line's lock, where no other order can come between the count and the purchase.
  const beforeOrder = async () => {
    const latest = await gather(serviceLineNumber, situation.syncedAt);
    if (latest?.line.clientId !== line.clientId) throw new Overtaken();
    if (!isDeepStrictEqual(latest.applied.agreement, gathered.applied.agreement))
      throw new Overtaken();
    if (!isDeepStrictEqual(orderFor(latest), wanted)) throw new Overtaken();
    if (!spend) return;
    isReserved = await reserve(spend, latest.budget);
    if (!isReserved) throw new Overtaken();
  };
  const { usedGb, allowanceGb, rule } = situation;
  const notes = `${describeRule(rule)}. ${usedGb} of ${allowanceGb} GB were used.`;
  const terms = { orderId, deadline, notes, beforeOrder, shown: { price: spend && [spend.price] } };
  const principal = systemPrincipal(ruleName(gathered));
  const { agreement } = gathered.applied;
  try {
    await (agreement
      ? buyUnderOwnRule(principal, line, agreement, terms)
      : runCommand(principal, serviceLineNumber, command, terms));
  } catch (error) {
    const order = await findOrder(serviceLineNumber, orderId);
    if (spend && isReserved && (!order || order.outcome === 'refused')) await release(spend);
    throw error;
  }
}

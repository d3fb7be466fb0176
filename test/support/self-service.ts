import { setBuyingLimits } from '#shared/purchases/contracts';
import { addClientOfOld } from './reconciliation';
import { LOCAL } from './rules';
import { sell } from './statements';

export const usd = (amount) => ({ amount, currency: 'USD' });

const LIMITS = {
  isOn: true,
  monthlyAmount: '100',
  currency: 'USD',
  blocksPerLine: 3,
  offersAdvice: true,
};

/** Starlink's $25 top-up sells for $33, its $40 plan for $60, and its blocks for $30 and $200. */
export async function priceLocalPlan(portal) {
  await sell(portal, `plan:${LOCAL.productReferenceId}`, 'Access', '60');
  await sell(portal, `recurring_data:${LOCAL.blocks[0].productId}`, 'Small', '30');
  await sell(portal, `recurring_data:${LOCAL.blocks[1].productId}`, 'Large', '200');
  return sell(portal, `top_up:${LOCAL.topUp.productId}`, 'Extra data', '33', 'one_off');
}

/** A client of long standing with a manager. Without `limits`, its buying was never turned on. */
export async function addCustomer(portal, name, lines, limits = undefined) {
  const clientId =
    lines.length > 0
      ? await addClientOfOld(portal, name, lines)
      : (await portal.addClient(name)).clientId;
  const email = `${name.toLowerCase()}@example.com`;
  await portal.addUser(email, 'client', [clientId], 'manager');
  const setLimits = (changes) => portal.admin(setBuyingLimits, { clientId, ...LIMITS, ...changes });
  if (limits) await setLimits(limits);
  return { clientId, email, setLimits, call: portal.as(email) };
}

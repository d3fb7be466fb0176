import type { Principal } from '#shared/access/principal';
import { conflict, invalidField } from '#shared/api/errors';
import { pageOf, sortBy } from '#shared/api/lists';
import { toAmount } from '#shared/money/money';
import * as contracts from '#shared/purchases/contracts';
import { OBSTACLES } from '#shared/purchases/limits';
import { monthAt } from '#shared/statements/calendar';
import { actorOf, auditWrite } from '../audit/audit-log';
import { clientRoute } from '../clients/client-route';
import type { Line } from '../lines/line';
import { lineRoute } from '../lines/line-route';
import { findBillingProfile } from '../organisation/billing-profile-store';
import { announce } from '../platform/events';
import { buyingLimits } from '../purchases/purchase-store';
import { purchasesIn } from '../purchases/settle';
import { spentOn } from '../purchases/standing';
import { ownRuleOf } from '../rules/own-rule';
import { loadRuleBook, removeRule, saveRule } from '../rules/rule-store';
import { buyBlocks, checkShown, takeAdvice, type Buyer } from './buy';
import { offerFor } from './offer';

function holderOf({ clientId }: Line): string {
  if (!clientId) throw conflict('This line has no client, so nothing can be sold for it');
  return clientId;
}

/** An admin who takes an order by phone buys as the client would. */
function buyerAt(line: Line, caller: Principal): Buyer {
  return { caller, line, clientId: holderOf(line) };
}

export const selfServiceRoutes = [
  lineRoute(contracts.getOffer, (line) => offerFor(line, holderOf(line))),

  lineRoute(contracts.buyTopUp, (line, input, caller) => buyBlocks(buyerAt(line, caller), input)),

  lineRoute(contracts.acceptAdvice, (line, input, caller) =>
    takeAdvice(buyerAt(line, caller), input),
  ),

  lineRoute(contracts.setOwnRule, async (line, { atPercent, maxBlocksPerCycle, shown }, caller) => {
    const { clientId } = buyerAt(line, caller);
    const { blocksPerLine, noTopUps, isRuleManaged, topUps } = await offerFor(line, clientId);
    if (blocksPerLine === null) throw conflict(OBSTACLES.off);
    if (noTopUps) throw conflict(noTopUps);
    if (isRuleManaged) throw conflict("Your provider manages this site's top-ups.");
    if (maxBlocksPerCycle > blocksPerLine) {
      throw invalidField('maxBlocksPerCycle', `Your limit for a site is ${blocksPerLine} a month`);
    }
    const blockPrice = topUps[0]?.total;
    if (!blockPrice) throw conflict(OBSTACLES.no_price);
    checkShown(shown, blockPrice);
    const actor = actorOf(caller);
    await saveRule(actor, {
      scope: 'line',
      id: line.serviceLineNumber,
      rule: { action: 'top_up', atPercent, maxBlocksPerCycle },
      heldBy: clientId,
      agreement: { blockPrice, setBy: actor.userId },
    });
    await announce(['purchases'], { clientIds: [clientId] });
    return {};
  }),

  lineRoute(contracts.removeOwnRule, async (line, _, caller) => {
    const { clientId } = buyerAt(line, caller);
    if (ownRuleOf(await loadRuleBook(), line)) {
      await removeRule(actorOf(caller), { scope: 'line', id: line.serviceLineNumber });
      await announce(['purchases'], { clientIds: [clientId] });
    }
    return {};
  }),

  clientRoute(contracts.listPurchases, async ({ clientId }, input) => {
    const thisMonth = monthAt(Date.now());
    const { month = thisMonth, page, limit } = input;
    const [profile, limits, bought] = await Promise.all([
      findBillingProfile(clientId),
      buyingLimits.get({ clientId }),
      purchasesIn(clientId, month),
    ]);
    const listed = bought.map((each) => ({ ...each, purchaseId: each.orderId }));
    const newestFirst = sortBy(listed, ({ at }) => at, 'desc');
    const currency = limits?.currency;
    const spent = currency ? { amount: spentOn(bought, currency), currency } : null;
    return {
      ...pageOf(newestFirst, { page, limit }),
      month,
      isThisMonth: month === thisMonth,
      billingCurrency: profile?.currency ?? null,
      limits,
      spent,
    };
  }),

  clientRoute(contracts.setBuyingLimits, async ({ clientId, name }, input, caller) => {
    const { isOn, currency, blocksPerLine, offersAdvice } = input;
    const monthlyAmount = toAmount(input.monthlyAmount, currency);
    const limits = { isOn, monthlyAmount, currency, blocksPerLine, offersAdvice };
    await buyingLimits.change({ clientId }, (before) => {
      const audit = auditWrite({
        actor: actorOf(caller),
        action: 'buying_limits.set',
        subject: { type: 'client', id: clientId },
        before: before ?? undefined,
        after: { ...limits, name },
      });
      return { row: limits, writes: [audit] };
    });
    await announce(['purchases'], { clientIds: [clientId] });
    return limits;
  }),
];

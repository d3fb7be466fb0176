import Big from 'big.js';
import { gigabytesOf } from '#shared/catalog/product';
import { toAmount } from '#shared/money/money';
import type { Offer } from '#shared/purchases/contracts';
import { obstacleTo, type BuyerStanding } from '#shared/purchases/limits';
import { ceilingOf } from '#shared/rules/rule';
import { nextBillDateOf } from '../line-commands/stored-facts';
import type { Line } from '../lines/line';
import { loadQuoter, type Quoter } from '../purchases/quotes';
import { readStanding } from '../purchases/standing';
import { isManagedByStaff, ownRuleOf } from '../rules/own-rule';
import { loadRuleBook } from '../rules/rule-store';
import { adviceForClient } from './advice';

const COUNTS_OFFERED = [1, 2, 3, 4, 5, 10];

export function whyNoTopUps(line: Line, { block }: Quoter): string | null {
  if (!line.active) return 'This site is cancelled.';
  if (line.suspension) return 'This site is suspended.';
  return block ? null : "This site's plan has no top-ups.";
}

function leftOf({ limits, spent }: BuyerStanding) {
  if (!limits?.isOn) return null;
  const left = new Big(limits.monthlyAmount).minus(spent);
  return { amount: toAmount(left.gt(0) ? left : 0, limits.currency), currency: limits.currency };
}

async function adviceOffer(line: Line, quoter: Quoter, standing: BuyerStanding) {
  const isOffered = standing.limits?.isOn && standing.limits.offersAdvice;
  const advice = isOffered && (await adviceForClient(line, quoter));
  if (!advice) return null;
  return {
    ...advice,
    advisedLabel: advice.plan.label,
    monthlyPrice: advice.sale?.total ?? null,
    effectiveAt: await nextBillDateOf(line),
    obstacle: obstacleTo({ counted: advice.counted, blocks: 0 }, standing),
  };
}

export async function offerFor(line: Line, clientId: string): Promise<Offer> {
  const [quoter, standing, book] = await Promise.all([
    loadQuoter(line, clientId),
    readStanding(clientId, line.serviceLineNumber),
    loadRuleBook(),
  ]);
  const { block } = quoter;
  const isOn = standing.limits?.isOn ?? false;
  const noTopUps = whyNoTopUps(line, quoter);
  const topUpOf = (count: number, blockGb: number) => {
    // Until staff turn buying on, they have not agreed to show any price.
    const total = (isOn && quoter.topUp(count)?.total) || null;
    const obstacle = obstacleTo({ counted: total, blocks: count }, standing);
    return { count, gb: count * blockGb, total, obstacle };
  };
  const rule = ownRuleOf(book, line);
  return {
    isOn,
    left: leftOf(standing),
    blocksPerLine: (isOn && standing.limits?.blocksPerLine) || null,
    topUps: block && !noTopUps ? COUNTS_OFFERED.map((n) => topUpOf(n, gigabytesOf(block))) : [],
    noTopUps,
    rule: rule ? { ...rule, maxBlocksPerCycle: ceilingOf(rule) } : null,
    isRuleManaged: isManagedByStaff(book, line),
    areRulesPaused: book.isPaused,
    advice: await adviceOffer(line, quoter, standing),
  };
}

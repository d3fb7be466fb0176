import Big from 'big.js';
import type { Setup } from '#shared/adviser/contracts';
import { sumOf, toAmount } from '#shared/money/money';
import { findOpenAdvice } from '../adviser/advice-store';
import { hasPlanOrderSince } from '../adviser/jobs';
import { extrasNeeded } from '../adviser/setups';
import { digestOf } from '../asks/ask-store';
import type { Line } from '../lines/line';
import { heldSince } from '../lines/line-access';
import type { Quoter } from '../purchases/quotes';
import { listAttachments } from '../statements/rule-store';
import { readLineUsage } from '../usage/usage-store';

/** Null where the advice is out of date, rests on an earlier client's usage, or changes no price. */
async function usableAdvice(line: Line) {
  const { serviceLineNumber, clientId } = line;
  const advice = await findOpenAdvice(line);
  if (!advice) return null;
  if (advice.evidence.some(({ startDate }) => Date.parse(startDate) < heldSince(line))) return null;
  const cycleStart = (await readLineUsage(line))?.cycles.at(-1)?.start ?? 0;
  if (await hasPlanOrderSince(serviceLineNumber, cycleStart)) return null;
  // An item in place of the plan's price stays the same on any plan.
  const items = await listAttachments(serviceLineNumber);
  return items.some((item) => item.replacesPlan && item.clientId === clientId) ? null : advice;
}

/** The adviser's recommendation at the client's prices. Null where it saves only the reseller money. */
export async function adviceForClient(line: Line, quoter: Quoter) {
  const advice = await usableAdvice(line);
  if (!advice) return null;
  const { current, advised, evidence, reliesOnExtras } = advice;
  const averageMonth = (setup: Setup) => {
    const extras = sumOf(evidence.map(({ usedGb }) => extrasNeeded(setup, usedGb)));
    return quoter.month(setup, extras.div(evidence.length).toNumber())?.total;
  };
  const [before, after] = [averageMonth(current), averageMonth(advised)];
  const offered = {
    adviceId: digestOf([current.label, advised.productId, advised.blocks]),
    currentLabel: current.label,
    plan: { productId: advised.productId, blocks: advised.blocks, label: advised.label },
    reliesOnExtras,
  };
  const [sale, held] = [quoter.month(advised), quoter.month(current)];
  if (!sale || !held || !before || before.currency !== after?.currency) {
    return { ...offered, sale: null, saving: null, counted: null };
  }
  const { currency } = before;
  const saving = new Big(before.amount).minus(after.amount);
  if (saving.lte(0)) return null;
  const rise = new Big(sale.total.amount).minus(held.total.amount);
  return {
    ...offered,
    sale,
    saving: { amount: toAmount(saving, currency), currency },
    counted: { amount: toAmount(rise.gt(0) ? rise : 0, currency), currency },
  };
}

import Big from 'big.js';
import type { Principal } from '#shared/access/principal';
import { conflict } from '#shared/api/errors';
import { gigabytesOf } from '#shared/catalog/product';
import { spends } from '#shared/rules/rule';
import { asks, digestOf } from '../asks/ask-store';
import { raiseAsk, siteOf } from '../asks/raise';
import { actorOf } from '../audit/audit-log';
import type { Options } from '../line-commands/run-command';
import type { Line } from '../lines/line';
import { buyingLimits } from '../purchases/purchase-store';
import { describeTopUp, loadQuoter } from '../purchases/quotes';
import { NeedsApproval, sell } from '../purchases/sell';
import { lineRuleOf, staffRuleFor, type Agreement, type RuleBook } from './rule-store';

/** A client's rule never takes the place of staff's for the same line, or of one that spends. */
export function isManagedByStaff(book: RuleBook, line: Line): boolean {
  const stored = staffRuleFor(book, line);
  return stored !== undefined && (stored.scope === 'line' || spends(stored.rule));
}

export function ownRuleOf(book: RuleBook, line: Line) {
  const stored = lineRuleOf(book, line);
  return stored?.agreement && { ...stored.rule, blockPrice: stored.agreement.blockPrice };
}

/**
 * Buys a block under a client's own rule, as the client would by hand. What needs approval becomes
 * one request for that block, and the rule then waits for it.
 */
export async function buyUnderOwnRule(
  rule: Principal,
  line: Line,
  { blockPrice, setBy }: Agreement,
  terms: Options & { orderId: string },
): Promise<void> {
  const { clientId, serviceLineNumber } = line;
  const { orderId } = terms;
  if (!clientId || !(await buyingLimits.get({ clientId }))?.isOn) {
    throw conflict("This is the client's own rule, and its buying is turned off.");
  }
  const askId = digestOf([clientId, serviceLineNumber, orderId]);
  const asked = (await asks.get({ askId }))?.status;
  // An approved block may not show in this look's figures yet.
  if (asked === 'open' || asked === 'done') throw conflict('The next block was left to a request.');

  const quoter = await loadQuoter(line, clientId);
  const sale = quoter.topUp(1);
  try {
    if (!sale || !quoter.block) throw new NeedsApproval('no_price');
    const { amount, currency } = sale.total;
    if (currency !== blockPrice.currency || new Big(amount).gt(blockPrice.amount)) {
      throw new NeedsApproval('price_rose');
    }
    const description = describeTopUp(quoter.block, 1);
    const command = { type: 'top_up', count: 1 } as const;
    await sell(rule, { line, command, orderId, sale, description }, terms);
  } catch (error) {
    if (!(error instanceof NeedsApproval)) throw error;
    await raiseAsk(actorOf(rule), {
      ...siteOf(line),
      askId,
      digest: askId,
      kind: 'top_up',
      count: 1,
      blockGb: quoter.block ? gigabytesOf(quoter.block) : undefined,
      note: 'The site is running out of data, and its automatic top-up needs approval.',
      isInternal: false,
      sale: sale ?? undefined,
      obstacle: error.obstacle,
      followerIds: setBy ? [setBy] : [],
    });
    throw conflict(error.message);
  }
}

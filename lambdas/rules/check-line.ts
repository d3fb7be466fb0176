import { isDeepStrictEqual } from 'node:util';
import { ApiError } from '#shared/api/errors';
import { topUpPrice } from '#shared/catalog/product';
import { spends } from '#shared/rules/rule';
import { HOUR, toIso } from '#shared/time/durations';
import { auditWrite, systemActor } from '../audit/audit-log';
import { LineBusy } from '../line-commands/run-command';
import type { Line } from '../lines/line';
import type { Write } from '../platform/dynamo';
import { announce } from '../platform/events';
import { failedWith } from '../starlink/errors';
import { BudgetBusy, spendOf, spendWrite } from './budget-store';
import { decide, type HoldReason } from './decide';
import { gather, type Gathered } from './gather';
import { Overtaken, placeRuleOrder, ruleName } from './place-rule-order';
import type { RuleBook } from './rule-store';
import { MAX_NOTES, ruleStates, type RuleState } from './state-store';

const HOLDS: Record<HoldReason, string> = {
  ceiling: 'The rule has reached its ceiling, and buys no more in this cycle.',
  budget: "Another block does not fit the client's monthly budget, so the rule buys none.",
  unconfirmed: 'Starlink has not confirmed the last top-up. Check the line, and top up by hand.',
};

export function situationOf(book: RuleBook, line: Line, allowanceGb: number | null): string {
  return [book.stamp, line.clientId, line.optInProductId, line.protectedAs, allowanceGb].join('#');
}

interface Finding {
  key: string;
  text: string;
  isHold: boolean;
  restsUntil: number;
}

function findingOf({ situation, cycle }: Gathered, failure: string | null): Finding | null {
  const { now, rule, allowanceGb } = situation;
  const inAnHour = Math.min(now + HOUR, cycle.end);
  const decision = decide(situation);
  if (decision.step === 'hold') {
    const { reason } = decision;
    const restsUntil = reason === 'ceiling' ? cycle.end : inAnHour;
    return { key: reason, text: HOLDS[reason], isHold: true, restsUntil };
  }
  if (failure) {
    const text = `The rule's order failed: ${failure}`;
    return { key: 'failed', text, isHold: true, restsUntil: inAnHour };
  }
  if (decision.step !== 'notify') return null;
  const text = `Reached ${rule.atPercent}% of ${allowanceGb} GB.`;
  return { key: `${rule.atPercent}%`, text, isHold: false, restsUntil: cycle.end };
}

/** Starlink's own purchases count against the budget of the month in which they are first seen. */
function automaticSpend({ line, cycle, block, situation }: Gathered, before: number): Write[] {
  const added = situation.automaticBlocks - before;
  const [price] = block && added > 0 ? topUpPrice(block, added) : [];
  if (!price || !line.clientId || !spends(situation.rule)) return [];
  const spendId = `${line.serviceLineNumber}#${cycle.start}#automatic-${before}`;
  return [spendWrite(spendOf(line.clientId, spendId, price))];
}

function nextState(stored: RuleState | null, gathered: Gathered, finding: Finding | null) {
  const { line, book, cycle, situation } = gathered;
  const { serviceLineNumber, accountNumber } = line;
  const current = stored?.cycleStart === cycle.start ? stored : null;
  const automaticBefore = current?.automaticBlocks ?? 0;
  const writes = automaticSpend(gathered, automaticBefore);
  const notes = [...(stored?.notes ?? [])];
  const key = `${cycle.start}#${situation.allowanceGb}#${finding?.key}`;
  if (finding && !notes.some((note) => note.key === key)) {
    notes.push({ key, at: toIso(situation.now), text: finding.text });
    writes.push(
      auditWrite({
        actor: systemActor(ruleName(gathered)),
        action: finding.isHold ? 'data_rule.held' : 'data_rule.reached',
        subject: { type: 'line', id: serviceLineNumber },
        accountNumber,
        notes: finding.text,
      }),
    );
  }
  const since = current?.hold?.since ?? situation.now;
  const row = {
    serviceLineNumber,
    cycleStart: cycle.start,
    automaticBlocks: Math.max(automaticBefore, situation.automaticBlocks),
    hold: finding?.isHold ? { text: finding.text, since } : null,
    restsIn: situationOf(book, line, situation.allowanceGb),
    restsUntil: finding?.restsUntil ?? 0,
    notes: notes.slice(-MAX_NOTES),
  };
  return { row, writes };
}

async function record(gathered: Gathered, failure: string | null): Promise<void> {
  const finding = findingOf(gathered, failure);
  let hasNews = false;
  await ruleStates.change(gathered.line, (stored) => {
    const next = nextState(stored, gathered, finding);
    hasNews = next.writes.length > 0;
    return isDeepStrictEqual({ ...stored, ...next.row }, stored) ? null : next;
  });
  if (hasNews) await announce(['rules']);
}

/** Resolves to why the order failed, or null. An order that has to wait is left to the next look. */
async function tryOrder(gathered: Gathered, deadline: number): Promise<string | null> {
  try {
    await placeRuleOrder(gathered, deadline);
    return null;
  } catch (error) {
    if ([Overtaken, LineBusy, BudgetBusy].some((kind) => error instanceof kind)) return null;
    if (failedWith(error, 'rate_limited') || !(error instanceof ApiError)) throw error;
    return error.message;
  }
}

/** Lets a line's rule act on usage that Starlink was asked for at `syncedAt`. It buys one block at most. */
export async function checkLine(serviceLineNumber: string, syncedAt: number, deadline: number) {
  let gathered = await gather(serviceLineNumber, syncedAt);
  if (gathered && gathered.situation.automaticBlocks > gathered.automaticBefore) {
    await record(gathered, null);
    gathered = await gather(serviceLineNumber, syncedAt);
  }
  let failure: string | null = null;
  // The last block that a ceiling allows is followed at once by the opt-out.
  for (const steps of [['buy', 'opt_in'], ['opt_out']]) {
    if (!gathered || !steps.includes(decide(gathered.situation).step)) continue;
    failure = await tryOrder(gathered, deadline);
    gathered = await gather(serviceLineNumber, syncedAt);
  }
  if (gathered) await record(gathered, failure);
}

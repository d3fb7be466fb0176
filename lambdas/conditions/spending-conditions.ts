import type { Line } from '../lines/line';
import { defineCondition, type Occurrence, type View } from './condition';
import { onEachLine, openLine } from './line-condition';
import { visibleFromIn, type LineFacts } from './line-facts';
import { readRuleFacts, type RuleFacts } from './rule-facts';

function withRules(find: (facts: LineFacts, rules: RuleFacts, view: View) => Occurrence | null) {
  return (rules: RuleFacts, view: View) =>
    onEachLine((facts) => find(facts, rules, view))(rules.fleet, view);
}

/** Starlink has no spending limit, so a line's ceiling is to be opted out, now or by its rule. */
function hasCeiling(line: Line, rules: RuleFacts): boolean {
  return line.optInProductId === null || rules.isKeptByRule(line);
}

export const noCeiling = defineCondition({
  kind: 'no_ceiling',
  isForClients: false,
  row: { label: 'No Ceiling', severity: 'neutral', action: openLine('Review Overage') },
  read: readRuleFacts,
  find: withRules(({ line, about, cycle }, rules) => {
    if (hasCeiling(line, rules)) return null;
    return {
      about,
      detail: 'Opted in to overage, so Starlink charges for data past its allowance without limit.',
      since: null,
      weight: cycle?.usedPercent ?? 0,
    };
  }),
});

export const ruleHeld = defineCondition({
  kind: 'rule_held',
  isForClients: false,
  row: { label: 'Rule Stopped', severity: 'warn', action: openLine('Review Rule') },
  notice: { kind: 'rule_held', choice: 'allowance', noun: 'line', state: 'not being topped up' },
  read: readRuleFacts,
  find: withRules(({ line, about, cycle }, rules) => {
    const state = rules.stateOf(line);
    if (!state?.hold || !cycle || !rules.isKeptByRule(line)) return null;
    if (state.cycleStart !== Date.parse(cycle.startDate)) return null;
    return { about, detail: state.hold.text, since: state.hold.since };
  }),
});

export const ruleReached = defineCondition({
  kind: 'rule_reached',
  isForClients: true,
  notice: {
    kind: 'rule_reached',
    choice: 'allowance',
    noun: 'line',
    state: 'at its data threshold',
  },
  read: readRuleFacts,
  find: withRules(({ line, about, cycle }, rules, view) => {
    const rule = rules.ruleOf(line);
    if (!rule || rule.action === 'none' || !cycle || rules.isKeptByRule(line)) return null;
    const since = Date.parse(cycle.startDate);
    if ((cycle.usedPercent ?? 0) < rule.atPercent || since < visibleFromIn(view, line)) return null;
    const text = `It has used ${rule.atPercent}% of its ${cycle.allowanceGb} GB.`;
    const key = `rule ${line.serviceLineNumber} ${since} ${cycle.allowanceGb}`;
    const once = { key, level: rule.atPercent, keepUntil: Date.parse(cycle.endDate) };
    return {
      about,
      detail: text,
      since,
      news: { text, details: { threshold: rule.atPercent }, once },
    };
  }),
});

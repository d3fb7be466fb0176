import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { moneySchema, type Money } from '#shared/money/money';
import { ruleSchema, scopeSchema, spends, type Rule, type Scope } from '#shared/rules/rule';
import { HOUR } from '#shared/time/durations';
import { auditWrite, type Actor, type AuditEntry } from '../audit/audit-log';
import type { Line } from '../lines/line';
import { Cache } from '../platform/cache';
import { commit, type Write } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';
import { announce } from '../platform/events';

/** The id of the organisation's one rule. */
export const EVERYONE = 'all';

/** What a client agreed to in setting a rule itself. `setBy` is told of the rule's requests. */
const agreementSchema = z.object({ blockPrice: moneySchema, setBy: z.string().nullable() });
export type Agreement = z.infer<typeof agreementSchema>;

const storedRuleSchema = z.object({
  scope: scopeSchema,
  id: z.string(),
  rule: ruleSchema,
  /** For a line's rule: whose line it was, as another client has not agreed to pay for it. */
  heldBy: z.string().nullable(),
  agreement: agreementSchema.optional(),
});
export type StoredRule = z.infer<typeof storedRuleSchema>;

const rules = defineEntity({
  name: 'Data rule',
  pk: 'DATA_RULES',
  sk: 'RULE#{scope}#{id}',
  schema: storedRuleSchema,
  bound: 'One rule',
});

const budgets = defineEntity({
  name: "Client's monthly data budget",
  pk: 'DATA_RULES',
  sk: 'BUDGET#{clientId}',
  schema: z.object({ clientId: z.string(), budget: moneySchema }),
  bound: 'One amount',
});

const switches = defineEntity({
  name: 'Pause switch and stamp of the data rules',
  pk: 'DATA_RULES',
  sk: 'SWITCH',
  schema: z.object({ stamp: z.string(), isPaused: z.boolean().default(false) }),
  bound: 'A random id and a flag',
});

export interface RuleBook {
  /** Another after every change. */
  stamp: string;
  isPaused: boolean;
  rules: Map<string, StoredRule>;
  budgets: Map<string, Money>;
}

const keyOf = (scope: Scope, id: string | null) => `${scope}#${id}`;
const books = new Cache<RuleBook>(HOUR);

/** Consistent, for one small read while nothing changes. */
export async function loadRuleBook(): Promise<RuleBook> {
  const { stamp = '', isPaused = false } = (await switches.get({})) ?? {};
  const load = async () => {
    const [allRules, allBudgets] = stamp ? [await rules.query({}), await budgets.query({})] : [];
    return {
      stamp,
      isPaused,
      rules: new Map(allRules?.map((each) => [keyOf(each.scope, each.id), each])),
      budgets: new Map(allBudgets?.map((each) => [each.clientId, each.budget])),
    };
  };
  return books.get('book', load, stamp);
}

export function hasLapsed({ heldBy }: StoredRule, line: Line): boolean {
  return heldBy !== null && heldBy !== line.clientId;
}

export function lineRuleOf(book: RuleBook, line: Line): StoredRule | undefined {
  const own = book.rules.get(keyOf('line', line.serviceLineNumber));
  return own && !hasLapsed(own, line) ? own : undefined;
}

/** The nearest rule: the line's, else its client's, else the organisation's. */
export function ruleFor(book: RuleBook, line: Line): StoredRule | undefined {
  const own = lineRuleOf(book, line);
  const ofStaff = staffRuleFor(book, line);
  // A client's own rule gives way, or it would escape the ceiling that staff have set since.
  return ofStaff && spends(ofStaff.rule) ? ofStaff : (own ?? ofStaff);
}

/** The same, among the rules that staff set. */
export function staffRuleFor(book: RuleBook, line: Line): StoredRule | undefined {
  const own = lineRuleOf(book, line);
  if (own && !own.agreement) return own;
  return (
    book.rules.get(keyOf('client', line.clientId)) ??
    book.rules.get(keyOf('organisation', EVERYONE))
  );
}

async function change(writes: Write[], entry: AuditEntry, fields: { isPaused?: boolean } = {}) {
  const restamp = switches.toSet({}, { ...fields, stamp: randomUUID() });
  await commit([...writes, restamp, auditWrite(entry)]);
  await announce(['rules']);
}

export async function saveRule(actor: Actor, stored: StoredRule): Promise<Rule> {
  const before = await rules.get(stored);
  await change([rules.toPut(stored)], {
    actor,
    action: 'data_rule.set',
    subject: { type: stored.scope, id: stored.id },
    before: before?.rule,
    after: stored.rule,
  });
  return stored.rule;
}

export async function removeRule(actor: Actor, key: { scope: Scope; id: string }): Promise<void> {
  const before = await rules.get(key);
  if (!before) return;
  const subject = { type: key.scope, id: key.id };
  const entry = { actor, action: 'data_rule.removed', subject, before: before.rule } as const;
  await change([rules.toDelete(key)], entry);
}

/** Null removes it. */
export async function saveBudget(actor: Actor, clientId: string, budget: Money | null) {
  const before = (await budgets.get({ clientId }))?.budget;
  if (!before && !budget) return;
  await change([budget ? budgets.toPut({ clientId, budget }) : budgets.toDelete({ clientId })], {
    actor,
    action: budget ? 'data_budget.set' : 'data_budget.removed',
    subject: { type: 'client', id: clientId },
    before,
    after: budget ?? undefined,
  });
}

export function savePause(actor: Actor, isPaused: boolean): Promise<void> {
  const action = isPaused ? 'data_rule.paused' : 'data_rule.resumed';
  const subject = { type: 'organisation', id: EVERYONE };
  return change([], { actor, action, subject }, { isPaused });
}

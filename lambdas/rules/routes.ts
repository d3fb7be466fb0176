import pMap from 'p-map';
import type { Principal } from '#shared/access/principal';
import { pageOf, sortBy } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import { toAmount } from '#shared/money/money';
import * as contracts from '#shared/rules/contracts';
import { ruleSchema, scopeSchema, type Rule, type Scope } from '#shared/rules/rule';
import { actorOf } from '../audit/audit-log';
import { findProduct } from '../catalog/product-store';
import { clientRoute } from '../clients/client-route';
import { requireClient } from '../clients/client-store';
import { requireLine } from '../lines/line-access';
import { lineRoute } from '../lines/line-route';
import { loadFleet, type Fleet } from '../lines/read-model';
import { route } from '../platform/route';
import { readLineUsage } from '../usage/usage-store';
import { activityOf } from './activity';
import { spentThisMonth } from './budget-store';
import { previewRule } from './preview';
import { exemptionOf, isServed, limitationOf } from './reach';
import * as store from './rule-store';

function save(caller: Principal, scope: Scope, id: string, input: Rule, heldBy?: string | null) {
  const rule = ruleSchema.parse(input);
  return store.saveRule(actorOf(caller), { scope, id, rule, heldBy: heldBy ?? null });
}

/** Nothing for a deleted client. */
function listed(stored: store.StoredRule, fleet: Fleet): contracts.ListedRule[] {
  const { scope, id, rule } = stored;
  const line = scope === 'line' ? fleet.linesByNumber.get(id) : undefined;
  const names = {
    organisation: 'Every line',
    client: fleet.clients.get(id)?.name,
    line: `${line?.nickname ?? id}${stored.agreement ? ' (set by the client)' : ''}`,
  };
  const name = names[scope];
  const hasLapsed = line !== undefined && store.hasLapsed(stored, line);
  return name === undefined ? [] : [{ scope, id, name, rule, hasLapsed }];
}

/** The lines on which a rule of the client, or of the organisation, would be the nearest. */
async function linesUnder(clientId: string | undefined) {
  if (clientId) await requireClient(clientId);
  const [{ lines }, book] = await Promise.all([loadFleet(), store.loadRuleBook()]);
  return lines.filter(isServed).filter((line) => {
    const scope = store.ruleFor(book, line)?.scope ?? 'organisation';
    return clientId ? line.clientId === clientId && scope !== 'line' : scope === 'organisation';
  });
}

export const ruleRoutes = [
  route(contracts.listDataRules, async ({ search, ...paging }) => {
    const [fleet, { rules, isPaused }] = await Promise.all([loadFleet(), store.loadRuleBook()]);
    const all = [...rules.values()].flatMap((stored) => listed(stored, fleet));
    const found = filterBySearch(all, search, ({ name, id }) => [name, id]);
    const byName = sortBy(found, ({ name }) => name);
    const widestFirst = sortBy(byName, ({ scope }) => scopeSchema.options.indexOf(scope));
    return { ...pageOf(widestFirst, paging), isPaused };
  }),

  route(contracts.pauseDataRules, async ({ isPaused }, caller) => {
    await store.savePause(actorOf(caller), isPaused);
    return { isPaused };
  }),

  route(contracts.setOrganisationRule, (rule, caller) =>
    save(caller, 'organisation', store.EVERYONE, rule),
  ),

  clientRoute(contracts.setClientRule, ({ clientId }, rule, caller) =>
    save(caller, 'client', clientId, rule),
  ),

  lineRoute(contracts.setLineRule, (line, rule, caller) =>
    save(caller, 'line', line.serviceLineNumber, rule, line.clientId),
  ),

  route(contracts.removeDataRule, async (key, caller) => {
    await store.removeRule(actorOf(caller), key);
    return {};
  }),

  lineRoute(contracts.getLineRule, async (line) => {
    const [book, product, usage, activity] = await Promise.all([
      store.loadRuleBook(),
      findProduct(line.accountNumber, line.productId ?? 'unknown'),
      readLineUsage(line),
      activityOf(line),
    ]);
    return {
      applied: store.ruleFor(book, line) ?? null,
      isPaused: book.isPaused,
      limitation: limitationOf(line, product, usage?.plan) ?? exemptionOf(line),
      activity,
    };
  }),

  route(contracts.previewDataRule, async ({ serviceLineNumber, clientId, ...rule }, caller) => {
    if (!serviceLineNumber) return previewRule(rule, await linesUnder(clientId));
    return previewRule(rule, [await requireLine(caller, serviceLineNumber)]);
  }),

  route(contracts.listDataBudgets, async ({ search, ...paging }) => {
    const [{ clients }, { budgets }] = await Promise.all([loadFleet(), store.loadRuleBook()]);
    const all = [...budgets].flatMap(([clientId, budget]) => {
      const clientName = clients.get(clientId)?.name;
      return clientName ? [{ clientId, clientName, ...budget }] : [];
    });
    const found = filterBySearch(all, search, ({ clientName }) => [clientName]);
    const byName = sortBy(found, ({ clientName }) => clientName);
    const page = pageOf(byName, paging);
    const withSpent = async (budget: (typeof all)[number]) => {
      const spent = await spentThisMonth(budget.clientId, budget.currency);
      return { ...budget, spent: toAmount(spent, budget.currency) };
    };
    return { ...page, items: await pMap(page.items, withSpent, { concurrency: 8 }) };
  }),

  clientRoute(contracts.setDataBudget, async ({ clientId }, { amount, currency }, caller) => {
    const budget = { amount: toAmount(amount, currency), currency };
    await store.saveBudget(actorOf(caller), clientId, budget);
    return {};
  }),

  clientRoute(contracts.removeDataBudget, async ({ clientId }, _, caller) => {
    await store.saveBudget(actorOf(caller), clientId, null);
    return {};
  }),
];

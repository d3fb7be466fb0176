import { pageOf, sortBy } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import * as contracts from '#shared/suspension/contracts';
import { actorOf, auditWrite } from '../audit/audit-log';
import { requestJob } from '../jobs/job-queue';
import { lineRoute } from '../lines/line-route';
import { changeLine } from '../lines/line-store';
import { loadFleet } from '../lines/read-model';
import { commit } from '../platform/dynamo';
import { announce } from '../platform/events';
import { route } from '../platform/route';
import { caseRoutes } from './case-routes';
import { readRules, suspensionRules } from './case-store';
import { siteOf } from './describe-cases';

export const suspensionRoutes = [
  ...caseRoutes,

  route(contracts.getSuspensionRules, readRules),

  route(contracts.setSuspensionRules, async (rules, caller) => {
    const after = { ...rules, holidays: [...new Set(rules.holidays)].sort() };
    await commit([
      suspensionRules.toPut(after),
      auditWrite({
        actor: actorOf(caller),
        action: 'suspension.rules_set',
        subject: { type: 'settings', id: 'suspension' },
        before: await readRules(),
        after,
      }),
    ]);
    await requestJob({ kind: 'suspensions' });
    await announce(['suspensions']);
    return after;
  }),

  route(contracts.listProtectedLines, async ({ search, ...paging }) => {
    const { lines, clients } = await loadFleet();
    const all = lines.flatMap((line) => {
      if (!line.protectedAs) return [];
      const clientName = clients.get(line.clientId ?? '')?.name ?? null;
      return [{ ...siteOf(line), clientName, reason: line.protectedAs }];
    });
    const found = filterBySearch(all, search, (each) => [each.name, each.clientName, each.reason]);
    const byName = sortBy(found, (each) => each.name);
    return pageOf(byName, paging);
  }),

  lineRoute(contracts.getLineProtection, async (line) => ({ reason: line.protectedAs ?? null })),

  lineRoute(contracts.protectLine, async (_line, { serviceLineNumber, reason }, caller) => {
    const { suspension } = await changeLine(serviceLineNumber, (line) => {
      const before = line.protectedAs ?? null;
      if (before === reason) return null;
      const audit = auditWrite({
        actor: actorOf(caller),
        action: 'line.protection_changed',
        subject: { type: 'line', id: serviceLineNumber },
        accountNumber: line.accountNumber,
        before: { reason: before },
        after: { reason },
      });
      return { line: { ...line, protectedAs: reason }, writes: [audit] };
    });
    if (suspension) await requestJob({ kind: 'suspensions' });
    await announce(['lines', 'suspensions']);
    return {};
  }),
];

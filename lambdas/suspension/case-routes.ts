import pMap from 'p-map';
import { conflict, invalidField } from '#shared/api/errors';
import { pageOf, sortBy } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import { NO_HOLD } from '#shared/reminders/schedule';
import * as contracts from '#shared/suspension/contracts';
import { earliestCut, stageOf, type Stage } from '#shared/suspension/rules';
import { actorOf } from '../audit/audit-log';
import { findClientName } from '../clients/client-store';
import { requestJob } from '../jobs/job-queue';
import { loadFleet } from '../lines/read-model';
import { announce } from '../platform/events';
import { route } from '../platform/route';
import { adviceFor } from '../reminders/payment-advice';
import { holds } from '../reminders/reminder-store';
import { linesOfCase, linesOfClient, readFacts } from './case-facts';
import { approve, CASE_CHANGED, caseAudit, cases, changeCase, closeCase } from './case-store';
import { describeCases } from './describe-cases';

const STAGE_ORDER: Stage[] = ['proposed', 'unwarned', 'approved', 'suspended', 'warned'];

async function requireCase({ clientId, caseId }: { clientId: string; caseId: string }) {
  const stored = await cases.get({ clientId });
  if (stored?.caseId !== caseId) throw conflict(CASE_CHANGED);
  const facts = await readFacts(stored);
  if (facts.ending) throw conflict(`${facts.ending}, so this suspension is over`);
  return { stored, ...facts };
}

async function ownSuspension(clientId: string): Promise<contracts.OwnSuspension[]> {
  const stored = await cases.get({ clientId });
  if (!stored?.cutFrom) return [];
  const { ending, unpaid } = await readFacts(stored);
  if (ending) return [];
  const lines = linesOfClient(await loadFleet(), clientId);
  const isSuspended = lines.some((line) => line.suspension?.caseId === stored.caseId);
  if (stored.suspendedOn && !isSuspended) return [];
  const clientName = await findClientName(clientId);
  const advice = await adviceFor(clientId, unpaid);
  return [{ ...advice, clientId, clientName, isSuspended, cutFrom: stored.cutFrom }];
}

export const caseRoutes = [
  route(contracts.listSuspensions, async ({ search, ...paging }) => {
    const found = filterBySearch(await describeCases(), search, (each) => [each.clientName]);
    const byName = sortBy(found, (each) => each.clientName);
    const byUrgency = sortBy(byName, (each) => STAGE_ORDER.indexOf(each.stage));
    return pageOf(byUrgency, paging);
  }),

  route(contracts.listOwnSuspensions, async (_, { clientIds }) => ({
    items: (await pMap(clientIds ?? [], ownSuspension, { concurrency: 8 })).flat(),
  })),

  route(contracts.recordWarning, async ({ warnedOn, ...ids }, caller) => {
    const { stored, rules, today, unpaid } = await requireCase(ids);
    if (stored.warnedOn === warnedOn) return {};
    if (stored.warnedOn) throw conflict(`This customer was already warned on ${stored.warnedOn}`);
    if (warnedOn > today) throw invalidField('warnedOn', 'The date is in the future');
    if (unpaid.every(({ dueDate }) => warnedOn <= dueDate)) {
      throw invalidField('warnedOn', 'Nothing was overdue on that date');
    }
    const warning = { warnedOn, cutFrom: earliestCut(warnedOn, rules) };
    const audit = caseAudit(stored, actorOf(caller), 'warned', warning);
    await changeCase(stored, { ...warning, problem: null }, [audit]);
    return {};
  }),

  route(contracts.approveSuspension, async ({ serviceLineNumbers, ...ids }, caller) => {
    const { stored, today } = await requireCase(ids);
    const stage = stageOf(stored, today);
    if (stage === 'unwarned') throw conflict('The customer has not been warned yet');
    if (stage === 'warned')
      throw conflict(`The warning gives the customer until ${stored.cutFrom}`);
    if (stage === 'proposed') {
      const lines = linesOfCase(await loadFleet(), stored);
      const shown = new Set(serviceLineNumbers);
      const isAsShown =
        lines.length === shown.size && lines.every((line) => shown.has(line.serviceLineNumber));
      if (!isAsShown)
        throw conflict('The sites that this would cut have changed. Look at them again.');
      await approve(stored, lines, actorOf(caller));
    }
    await requestJob({ kind: 'suspensions' });
    return {};
  }),

  route(contracts.liftSuspension, async ({ promisedOn, ...ids }, caller) => {
    const { stored, today } = await requireCase(ids);
    if (promisedOn < today) throw invalidField('promisedOn', 'The promised date has passed');
    const { clientId } = stored;
    const hold = (await holds.get({ clientId })) ?? NO_HOLD;
    await closeCase(stored, [
      holds.toPut({ ...hold, clientId, promisedOn }),
      caseAudit(stored, actorOf(caller), 'lifted', { promisedOn }),
    ]);
    await requestJob({ kind: 'suspensions' });
    await announce(['reminders']);
    return {};
  }),
];

import pMap from 'p-map';
import { conflict, notFound } from '#shared/api/errors';
import { pageOf, sortBy } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import { isOpen } from '#shared/jobs/job';
import type { Correction } from '#shared/statements/statement';
import * as contracts from '#shared/statements/terms-contracts';
import { actorOf, auditWrite } from '../audit/audit-log';
import { findJob } from '../jobs/job-store';
import { commit } from '../platform/dynamo';
import { announce } from '../platform/events';
import { route } from '../platform/route';
import { loadMonths, type StoredMonth } from './month-store';
import { decisions } from './rule-store';
import { storedCorrections } from './run-store';
import { loadClientNames } from './terms-routes';

function correctionsOf(month: StoredMonth): Promise<Correction[]> {
  return storedCorrections.read(month, 0, month.correctionCount);
}

/** Those of the newest calculation that no finalised month has billed. */
async function openCorrections(month: string, correctionIds: string[]): Promise<Correction[]> {
  const job = await findJob({ kind: 'statements' });
  if (job && isOpen(job)) {
    throw conflict('Statements are being calculated. Try again when that has finished.');
  }
  const { finalised, draft } = await loadMonths();
  const newest = draft ?? finalised.at(-1);
  if (newest?.month !== month) throw conflict('Decide corrections on the newest statements');
  const offered = (await correctionsOf(newest)).filter((each) => draft || !each.isIncluded);
  return [...new Set(correctionIds)].map((id) => {
    const correction = offered.find((each) => each.correctionId === id);
    if (!correction) throw conflict('A correction has changed or was billed. Look at them again.');
    return correction;
  });
}

export const correctionRoutes = [
  route(contracts.listCorrections, async (input) => {
    const { finalised, draft } = await loadMonths();
    const month = [...finalised, draft].find((each) => each?.month === input.month);
    if (!month) throw notFound('Statement month');
    const nameOf = await loadClientNames();
    const decided = new Map((await decisions.list()).map((each) => [each.correctionId, each]));
    const all = (await correctionsOf(month)).map((each) => ({
      ...each,
      changes: each.changes.map((change) => ({ ...change, clientName: nameOf(change.clientId) })),
      decision: decided.get(each.correctionId)?.decision ?? null,
    }));
    const found = filterBySearch(all, input.search, (each) => [
      each.serviceLineNumber,
      each.nickname,
      ...each.changes.map((change) => change.clientName),
    ]);
    return {
      ...pageOf(
        sortBy(found, (each) => each.decision !== null),
        input,
      ),
      undecidedCount: all.filter((each) => each.decision === null).length,
    };
  }),

  route(contracts.decideCorrections, async ({ month, correctionIds, decision }, caller) => {
    const decide = ({ correctionId, serviceLineNumber, firstDay, changes }: Correction) =>
      commit([
        decisions.write(correctionId, { correctionId, decision }),
        auditWrite({
          actor: actorOf(caller),
          action: `correction.${decision}`,
          subject: { type: 'correction', id: correctionId },
          after: {
            serviceLineNumber,
            firstDay,
            amounts: changes.map(({ clientId, amount, currency }) => ({
              clientId,
              amount,
              currency,
            })),
          },
        }),
      ]);
    await pMap(await openCorrections(month, correctionIds), decide, { concurrency: 8 });
    await announce(['statements']);
    return {};
  }),
];

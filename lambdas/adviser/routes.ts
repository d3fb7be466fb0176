import * as contracts from '#shared/adviser/contracts';
import { pageOf, sortBy } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import { totalsByCurrency } from '#shared/money/money';
import { listAccounts } from '../accounts/account-store';
import { requestJob } from '../jobs/job-queue';
import { listJobs } from '../jobs/job-store';
import { loadFleet } from '../lines/read-model';
import { route } from '../platform/route';
import { listApplied, loadOpenAdvice } from './advice-store';
import { ADVICE_JOB } from './jobs';

async function namedMatches<Row extends { serviceLineNumber: string }>(
  rows: Row[],
  search: string,
) {
  const { linesByNumber, clients } = await loadFleet();
  const named = rows.map((row) => {
    const line = linesByNumber.get(row.serviceLineNumber);
    const clientName = clients.get(line?.clientId ?? '')?.name ?? null;
    return { ...row, nickname: line?.nickname ?? null, clientName };
  });
  return filterBySearch(named, search, (row) => [
    row.nickname,
    row.serviceLineNumber,
    row.clientName,
  ]);
}

export const adviserRoutes = [
  route(contracts.listAdvice, async ({ search, ...paging }) => {
    // Read first, so that a run which has ended is never shown with the advice from before it.
    const runs = await listJobs(ADVICE_JOB);
    const { advice, edition } = await loadOpenAdvice();
    const matches = sortBy(await namedMatches(advice, search), (row) => Number(row.saving), 'desc');
    const savings = totalsByCurrency(
      advice.map(({ saving, currency }) => ({ amount: saving, currency })),
    );
    return { ...pageOf(matches, paging), edition, lines: advice.length, savings, runs };
  }),

  route(contracts.refreshAdvice, async () => {
    const requests = await Promise.all(
      (await listAccounts()).map(({ accountNumber }) =>
        requestJob({ kind: ADVICE_JOB, accountNumber }),
      ),
    );
    return { runs: requests.map((request) => request.job) };
  }),

  route(contracts.listAppliedAdvice, async ({ search, ...paging }) => {
    const applied = await listApplied();
    const matches = sortBy(await namedMatches(applied, search), (row) => row.effectiveAt, 'desc');
    const realSavings = totalsByCurrency(
      applied
        .filter(({ cyclesMeasured }) => cyclesMeasured > 0)
        .map(({ realSaving, currency }) => ({ amount: realSaving, currency })),
    );
    return { ...pageOf(matches, paging), realSavings };
  }),
];

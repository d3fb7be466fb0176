import { randomUUID } from 'node:crypto';
import pMap from 'p-map';
import { conflict, notFound } from '#shared/api/errors';
import { pageOf } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import { JOBS } from '#shared/jobs/job-kinds';
import { monthAt } from '#shared/statements/calendar';
import * as contracts from '#shared/statements/contracts';
import type { Row } from '#shared/statements/statement';
import { actorOf } from '../audit/audit-log';
import { requestJob } from '../jobs/job-queue';
import { findJob } from '../jobs/job-store';
import { loadFleet } from '../lines/read-model';
import { announce } from '../platform/events';
import { route } from '../platform/route';
import { attachmentRoutes } from './attachment-routes';
import { correctionRoutes } from './correction-routes';
import { creditRoutes } from './credit-routes';
import { loadInvoicedCosts, monthsAsInvoiced } from './invoiced-costs';
import { withoutLaterName } from './later-names';
import { loadMonths, type StoredMonth } from './month-store';
import { checkMonth, openMonthAfter } from './open-month';
import { priceRoutes } from './price-routes';
import type { RunInput } from './publish';
import { storedClients, storedFlags, storedRows } from './run-store';
import { termsRoutes } from './terms-routes';

const PRINTABLE_PAGE = 1000;

async function startRun(wanted: Omit<RunInput, 'runId'>) {
  checkMonth(wanted, (await loadMonths()).finalised, Date.now());
  const { job } = await requestJob({ kind: 'statements' }, { ...wanted, runId: randomUUID() });
  const running = JOBS.statements.payload.parse(job.input);
  const fields = ['month', 'finalise', 'acceptedFlags'] as const;
  if (fields.some((field) => running[field] !== wanted[field])) {
    throw conflict('Statements are being calculated. Try again when that has finished.');
  }
  await announce(['statements']);
  return { runId: running.runId };
}

async function requireMonth({ month, runId }: { month: string; runId?: string }) {
  const { finalised, draft } = await loadMonths();
  const found = [...finalised, draft].find((each) => each?.month === month);
  if (!found) throw notFound('Statement month');
  if (runId && runId !== found.runId) throw conflict('The draft was recalculated. Try again.');
  return found;
}

async function requireStatement(input: { month: string; runId?: string; clientId: string }) {
  const month = await requireMonth(input);
  const clients = await storedClients.read(month, 0, month.clientCount);
  const statement = clients.find((each) => each.clientId === input.clientId);
  if (!statement) throw notFound('Statement');
  const head = { runId: month.runId, isFinal: month.finalisedBy !== null };
  return { month, statement, head };
}

/** Like `pageOf`, for a stretch of a stored list. */
async function storedPage<Item>(
  list: { read(month: StoredMonth, offset: number, count: number): Promise<Item[]> },
  month: StoredMonth,
  { offset = 0, rowCount: total }: { offset?: number; rowCount: number },
  paging: { page: number; limit: number },
) {
  const page = Math.max(1, Math.min(paging.page, Math.ceil(total / paging.limit)));
  const skipped = (page - 1) * paging.limit;
  const items = await list.read(month, offset + skipped, Math.min(paging.limit, total - skipped));
  return { items, total, page };
}

/** An adjustment of Starlink's cost alone is none of the client's business. */
function concernsClient(row: Row): boolean {
  const { daysHeld, daysCharged, usageGb, topUpGb, quantity, amount } = row;
  return [daysHeld, daysCharged, usageGb, topUpGb, quantity, Number(amount)].some(Boolean);
}

/** A page of the rows of those clients whose names match. */
async function searchedRows(
  month: StoredMonth,
  input: { search: string; page: number; limit: number },
) {
  const clients = await storedClients.read(month, 0, month.clientCount);
  const found = filterBySearch(clients, input.search, (each) => [each.clientName]);
  const positions = found.flatMap(({ offset, rowCount }) =>
    Array.from({ length: rowCount }, (_, row) => offset + row),
  );
  const { items: wanted, ...paging } = pageOf(positions, input);
  const read = ({ offset, rowCount }: (typeof found)[number]) => {
    const own = wanted.filter((position) => offset <= position && position < offset + rowCount);
    return storedRows.read(month, own[0] ?? 0, own.length);
  };
  return { ...paging, items: (await pMap(found, read, { concurrency: 8 })).flat() };
}

export const statementRoutes = [
  route(contracts.listStatementMonths, async () => {
    // The job first: if it has finished, its month is then sure to be listed.
    const job = await findJob({ kind: 'statements' });
    const { finalised, draft } = await loadMonths();
    return {
      items: await monthsAsInvoiced([...(draft ? [draft] : []), ...finalised.toReversed()]),
      currentMonth: monthAt(Date.now()),
      openMonth: openMonthAfter(finalised),
      job,
    };
  }),

  route(contracts.draftStatements, (input, caller) =>
    startRun({ ...input, finalise: false, actor: actorOf(caller) }),
  ),

  route(contracts.finaliseStatements, (input, caller) =>
    startRun({ ...input, finalise: true, actor: actorOf(caller) }),
  ),

  route(contracts.listStatementFlags, async (input) => {
    const month = await requireMonth(input);
    return storedPage(storedFlags, month, { rowCount: month.flagCount }, input);
  }),

  route(contracts.listClientStatements, async (input) => {
    const month = await requireMonth(input);
    const clients = await storedClients.read(month, 0, month.clientCount);
    const found = filterBySearch(clients, input.search, (each) => [each.clientName]);
    const page = pageOf(found, input);
    return { ...page, items: page.items.map(await loadInvoicedCosts(month.month)) };
  }),

  route(contracts.listStatementRows, async (input) => {
    const month = await requireMonth(input);
    const { search } = input;
    return search
      ? searchedRows(month, { ...input, search })
      : storedPage(storedRows, month, month, input);
  }),

  route(contracts.getClientStatement, async (input) => {
    const { month, statement, head } = await requireStatement(input);
    const asInvoiced = await loadInvoicedCosts(month.month);
    const rows = await storedPage(storedRows, month, statement, input);
    return { ...head, statement: asInvoiced(statement), ...rows };
  }),

  route(contracts.getPrintableStatement, async (input) => {
    const { month, statement, head } = await requireStatement(input);
    const paging = { page: input.page, limit: PRINTABLE_PAGE };
    const { items, page, total } = await storedPage(storedRows, month, statement, paging);
    const { linesByNumber } = await loadFleet();
    return {
      ...head,
      calculatedAt: month.calculatedAt,
      clientName: statement.clientName,
      totals: statement.sell,
      items: items
        .filter(concernsClient)
        .map((row) =>
          withoutLaterName(row, linesByNumber.get(row.serviceLineNumber), month.calculatedAt),
        ),
      nextPage: page * PRINTABLE_PAGE < total ? page + 1 : null,
    };
  }),

  ...priceRoutes,
  ...attachmentRoutes,
  ...termsRoutes,
  ...creditRoutes,
  ...correctionRoutes,
];

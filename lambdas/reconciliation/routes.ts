import type { Principal } from '#shared/access/principal';
import { ApiError, conflict, notFound } from '#shared/api/errors';
import { pageOf, sortBy } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import type { AuditVerb } from '#shared/audit/actions';
import { formatMoney, sumOf, toAmount } from '#shared/money/money';
import * as contracts from '#shared/reconciliation/contracts';
import { monthAt } from '#shared/statements/calendar';
import { toIso } from '#shared/time/durations';
import { listAccounts } from '../accounts/account-store';
import { actorOf, auditWrite } from '../audit/audit-log';
import { requestJob } from '../jobs/job-queue';
import { listJobs } from '../jobs/job-store';
import { loadFleet } from '../lines/read-model';
import { commit } from '../platform/dynamo';
import { announce } from '../platform/events';
import { route } from '../platform/route';
import { needsPaying } from './invoice';
import { listStandings, storedInvoices } from './invoice-store';
import { INVOICE_SYNC } from './jobs';
import { marginsByClient } from './margins';
import { summarise, viewMonth } from './month-view';
import { monthOf } from './reconcile-months';
import { acceptances, listReports, readMonth } from './report-store';

const MAX_DUE_SOON = 10;

function entryFor(caller: Principal, verb: AuditVerb<'finding'>, findingId: string) {
  const subject = { type: 'finding', id: findingId };
  return { actor: actorOf(caller), action: `finding.${verb}` as const, subject };
}

const invoiceRoutes = [
  route(contracts.syncStarlinkInvoices, async () => {
    const accounts = await listAccounts();
    if (accounts.length === 0) {
      throw new ApiError(409, 'not_connected', 'Starlink API credentials not found');
    }
    const requests = await Promise.all(
      accounts.map(({ accountNumber }) => requestJob({ kind: INVOICE_SYNC, accountNumber })),
    );
    return { syncs: requests.map((request) => request.job) };
  }),

  route(contracts.listStarlinkInvoices, async ({ search, ...paging }) => {
    const matches = filterBySearch(await storedInvoices(), search, (invoice) => [
      invoice.invoiceId,
      invoice.description,
      invoice.accountNumber,
    ]);
    return pageOf(matches, paging);
  }),

  route(contracts.getStarlinkInvoice, async ({ invoiceId, ...paging }) => {
    const invoice = (await storedInvoices()).find((each) => each.invoiceId === invoiceId);
    if (!invoice) throw notFound('Invoice');
    const view = await viewMonth(monthOf(invoice));
    const result = view.invoices.find((each) => each.invoiceId === invoiceId);
    if (!result) throw new ApiError(404, 'not_reconciled', 'This invoice is not reconciled yet');

    const all = view.findings.filter((finding) => finding.invoiceId === invoiceId);
    const { items, total, page } = pageOf(all, paging);
    const rest = sumOf(all.map(({ amount }) => amount)).minus(sumOf(items.map((f) => f.amount)));
    const otherPages = {
      kind: 'other_pages',
      serviceLineNumber: null,
      amount: toAmount(rest, invoice.currency),
    } as const;
    const findings = [...items.map(view.show), ...(items.length < total ? [otherPages] : [])];
    return { ...invoice, ...result, findings, findingCount: total, page };
  }),
];

const monthRoutes = [
  route(contracts.getReconciliation, async (input) => {
    const now = Date.now();
    const [reports, invoices, accounts, syncs] = await Promise.all([
      listReports(),
      storedInvoices(),
      listStandings(),
      listJobs(INVOICE_SYNC),
    ]);
    const newest = invoices.find(({ matched }) => matched !== null);
    const month = input.month ?? (newest ? monthOf(newest) : monthAt(now));
    const times = reports.filter((each) => each.month === month).map((each) => each.reconciledAt);
    const dueSoon = accounts.flatMap(({ unpaid }) => unpaid.filter((i) => needsPaying(i, now)));
    return {
      ...summarise(await viewMonth(month)),
      month,
      months: [...new Set(reports.map((report) => report.month))].reverse(),
      reconciledAt: times.sort()[0] ?? null,
      accounts,
      dueSoon: dueSoon.slice(0, MAX_DUE_SOON),
      syncs,
    };
  }),

  route(contracts.listFindings, async ({ month, kind, invoiceId, state, search, ...paging }) => {
    const { findings, acceptanceOf, namesOf, show } = await viewMonth(month);
    const chosen = findings.filter(
      (finding) =>
        (!kind || finding.kind === kind) &&
        (!invoiceId || finding.invoiceId === invoiceId) &&
        (state === 'all' || (state === 'accepted') === (acceptanceOf(finding) !== null)),
    );
    const matches = filterBySearch(chosen, search, (finding) => [
      finding.serviceLineNumber,
      finding.product,
      finding.invoiceId,
      ...Object.values(namesOf(finding)),
    ]);
    const page = pageOf(matches, paging);
    return { ...page, items: page.items.map(show) };
  }),

  route(contracts.listMargins, async ({ month, search, ...paging }) => {
    const [margins, { clients }] = await Promise.all([marginsByClient(month), loadFleet()]);
    const rows = [...margins].map(([clientId, margin]) => ({
      ...margin,
      clientId,
      clientName: clients.get(clientId)?.name ?? 'Deleted client',
    }));
    const matches = filterBySearch(rows, search, (row) => [row.clientName]);
    const thinnest = sortBy(matches, ({ margin }) => margin && Number(margin[0]?.amount));
    return pageOf(thinnest, paging);
  }),

  route(contracts.acceptFinding, async ({ month, findingId, amount, note }, caller) => {
    const finding = (await readMonth(month)).findings.find((each) => each.findingId === findingId);
    if (!finding) throw notFound('Finding');
    if (finding.amount !== amount) {
      const changed = formatMoney(finding.amount, finding.currency);
      throw conflict(`This finding has changed to ${changed}. Look at it again.`);
    }
    const acceptance = { month, findingId, amount, note, by: caller.name, at: toIso(Date.now()) };
    const entry = { ...entryFor(caller, 'accepted', findingId), after: finding, notes: note };
    await commit([acceptances.toPut(acceptance), auditWrite(entry)]);
    await announce(['reconciliation']);
    return {};
  }),

  route(contracts.reopenFinding, async (key, caller) => {
    const before = await acceptances.get(key);
    if (!before) return {};
    const entry = { ...entryFor(caller, 'reopened', key.findingId), before };
    await commit([acceptances.toDelete(key), auditWrite(entry)]);
    await announce(['reconciliation']);
    return {};
  }),
];

export const reconciliationRoutes = [...invoiceRoutes, ...monthRoutes];

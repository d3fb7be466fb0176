import { seesClient, type Principal } from '#shared/access/principal';
import { conflict, notFound } from '#shared/api/errors';
import { pageOf } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import * as contracts from '#shared/invoices/contracts';
import { totalsByCurrency } from '#shared/money/money';
import { progressOf } from '../batches/progress';
import { startBatch } from '../batches/start-batch';
import { requireBilledClient } from '../organisation/billed-client';
import { announce } from '../platform/events';
import { route } from '../platform/route';
import { draftCreditNote, readCredits } from './credit-note';
import { describeInvoice } from './describe-invoice';
import { checkShown, draftOneOff, requireParties } from './draft-invoice';
import { readInvoiceLines, requireInvoice } from './invoice-store';
import { idsOfRequest, issue, type Issuance } from './issue';
import { issueBatch } from './issue-batch';
import { findInvoices } from './list-invoices';
import { prepareMonth } from './month-invoice';
import { isBlocked, readReview } from './review';

async function requireVisible(caller: Principal, invoiceId: string) {
  const invoice = await requireInvoice(invoiceId);
  if (!seesClient(caller, invoice.clientId)) throw notFound('Invoice');
  return invoice;
}

async function issueAndDescribe(caller: Principal, issuance: Issuance) {
  const { invoice } = await issue(issuance, caller);
  await announce(['invoices', 'ledger'], { clientIds: [issuance.clientId] });
  return describeInvoice(invoice);
}

export const invoiceRoutes = [
  route(contracts.listInvoices, findInvoices),

  route(contracts.getInvoice, async ({ invoiceId, ...paging }, caller) =>
    describeInvoice(await requireVisible(caller, invoiceId), paging),
  ),

  route(contracts.createInvoice, async ({ requestId, shown, ...wanted }, caller) => {
    const { clientId } = wanted;
    await requireBilledClient(caller, clientId);
    return issueAndDescribe(caller, {
      ...idsOfRequest(caller, requestId, wanted),
      clientId,
      date: wanted.date,
      async draft(organisation) {
        const draft = draftOneOff(await requireParties(organisation, clientId), wanted);
        checkShown(draft, shown);
        return draft;
      },
    });
  }),

  route(contracts.createCreditNote, async ({ requestId, ...wanted }, caller) => {
    const { invoiceId, lineIds, reason } = wanted;
    const invoice = await requireVisible(caller, invoiceId);
    const lines = await readInvoiceLines(invoice);
    return issueAndDescribe(caller, {
      ...idsOfRequest(caller, requestId, wanted),
      clientId: invoice.clientId,
      async draft(_organisation, ledger) {
        const { creditedIds } = await readCredits(ledger, invoiceId);
        return draftCreditNote({ invoice, lines, creditedIds, lineIds }, reason);
      },
    });
  }),

  route(contracts.reissueInvoice, async ({ invoiceId }, caller) => {
    const invoice = await requireVisible(caller, invoiceId);
    const { month, clientId, number } = invoice;
    if (!month) throw conflict("Only a month's invoice can be issued again");
    const { isFullyCredited } = await describeInvoice(invoice);
    if (!isFullyCredited) throw conflict(`Credit ${number} in full before issuing it again`);
    const issuanceFor = await prepareMonth(month);
    return issueAndDescribe(caller, issuanceFor({ clientId, replaces: invoiceId }));
  }),

  route(contracts.reviewMonth, async (input) => {
    const { organisation, rows, ready, digest } = await readReview(input.month);
    const issued = rows.filter((row) => row.state === 'issued');
    const found = filterBySearch(rows, input.search, (row) => [row.clientName]);
    return {
      ...pageOf(found, input),
      isOrganisationSet: organisation.legalName !== '',
      counts: {
        ready: ready.length,
        issued: issued.length,
        blocked: rows.filter(isBlocked).length,
        noted: rows.filter((row) => row.state === 'ready' && row.notes.length > 0).length,
      },
      readyTotals: totalsByCurrency(ready.map((row) => row.total)),
      issuedTotals: totalsByCurrency(issued.flatMap((row) => row.total ?? [])),
      digest,
    };
  }),

  route(contracts.issueMonth, async ({ requestId, ...fields }, caller) => {
    const command = { type: issueBatch.type, ...fields };
    return progressOf(await startBatch(issueBatch, { requestId, command }, caller), issueBatch);
  }),
];

import pMap from 'p-map';
import type * as z from 'zod';
import { outOfReach, seesClient, type Principal } from '#shared/access/principal';
import { pageOf, sortBy } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import type { ListedInvoice, listInvoices } from '#shared/invoices/contracts';
import { invoicesOf, type Ledger } from '#shared/ledger/ledger';
import { statusOf } from '#shared/ledger/standing';
import { toAmount } from '#shared/money/money';
import { loadLedgers, perLedger } from '../ledger/all-ledgers';
import { readLedger } from '../ledger/ledger-store';
import { clientNameIn, loadFleet, type Fleet } from '../lines/read-model';
import { organisationToday } from '../organisation/organisation-store';

type Input = z.output<typeof listInvoices.input>;

function documentsOf(ledger: Ledger, clientName: string, today: string): ListedInvoice[] {
  const client = { clientId: ledger.clientId, clientName };
  const invoices = invoicesOf(ledger).map((standing): ListedInvoice => {
    return { ...standing, ...client, kind: 'invoice', status: statusOf(standing, today) };
  });
  const creditNotes = ledger.entries
    .filter((entry) => entry.kind === 'credit_note')
    .map(({ entryId, number, date, currency, amount }): ListedInvoice => ({
      ...client,
      invoiceId: entryId,
      kind: 'credit_note',
      number,
      date,
      dueDate: date,
      currency,
      total: amount,
      balance: toAmount(0, currency),
      status: 'credited',
    }));
  return [...invoices, ...creditNotes];
}

const lastListed = perLedger<{ stamp: string; documents: ListedInvoice[] }>(() => ({
  stamp: '',
  documents: [],
}));

function listedFor(ledger: Ledger, clientName: string, today: string): ListedInvoice[] {
  const last = lastListed(ledger);
  const stamp = `${today} ${clientName}`;
  if (last.stamp === stamp) return last.documents;
  return Object.assign(last, { stamp, documents: documentsOf(ledger, clientName, today) })
    .documents;
}

function isShown({ kind, status, balance }: ListedInvoice, show: Input['show']): boolean {
  if (show === 'all') return true;
  if (kind === 'credit_note') return show === 'credit_note';
  return show === 'unpaid' ? Number(balance) > 0 : status === show;
}

function sortValueOf(invoice: ListedInvoice, sort: Input['sort']) {
  if (sort === 'total' || sort === 'balance') return Number(invoice[sort]);
  return sort === 'date' ? `${invoice.date} ${invoice.number}` : invoice[sort];
}

async function sortedDocuments(ledgers: Ledger[], fleet: Fleet, today: string, input: Input) {
  const documents = await pMap(
    ledgers,
    async (ledger) => listedFor(ledger, await clientNameIn(fleet, ledger.clientId), today),
    { concurrency: 8 },
  );
  return sortBy(documents.flat(), (invoice) => sortValueOf(invoice, input.sort), input.order);
}

/** Sorting years of invoices is most of a request, and paging or searching keeps the order. */
const lastSorted = new WeakMap<
  Map<string, Ledger>,
  { clients: Fleet['clients']; stamp: string; documents: ListedInvoice[] }
>();

async function everyDocument(fleet: Fleet, today: string, input: Input) {
  const ledgers = await loadLedgers();
  const stamp = `${today} ${input.sort} ${input.order}`;
  const last = lastSorted.get(ledgers);
  if (last?.clients === fleet.clients && last.stamp === stamp) return last.documents;
  const documents = await sortedDocuments([...ledgers.values()], fleet, today, input);
  lastSorted.set(ledgers, { clients: fleet.clients, stamp, documents });
  return documents;
}

/** The ledgers hold all that a list shows, and a warm function has them in memory. */
export async function findInvoices(input: Input, caller: Principal) {
  if (input.clientId && !seesClient(caller, input.clientId)) {
    throw outOfReach(caller, input.clientId, 'Client');
  }
  const clientIds = input.clientId ? [input.clientId] : caller.clientIds;
  const [ledgers, fleet, today] = await Promise.all([
    clientIds && pMap(clientIds, (clientId) => readLedger(clientId), { concurrency: 8 }),
    loadFleet(),
    organisationToday(),
  ]);
  const documents = await (ledgers
    ? sortedDocuments(ledgers, fleet, today, input)
    : everyDocument(fleet, today, input));
  const shown = documents.filter((invoice) => isShown(invoice, input.show));
  const found = filterBySearch(shown, input.search, (each) => [each.number, each.clientName]);
  return pageOf(found, input);
}

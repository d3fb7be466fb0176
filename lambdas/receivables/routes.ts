import pMap from 'p-map';
import { may } from '#shared/access/principal';
import { invalidField } from '#shared/api/errors';
import { pageOf, sortBy } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import { accountStatementOf } from '#shared/ledger/account-statement';
import type { AgedAmount } from '#shared/ledger/ageing';
import { balancesOf, invoicesOf } from '#shared/ledger/ledger';
import { isOpen, statusOf } from '#shared/ledger/standing';
import { sumOf, toAmount } from '#shared/money/money';
import { dateIn } from '#shared/organisation/organisation';
import { paymentLinkFor } from '#shared/payments/payment-link';
import * as contracts from '#shared/receivables/contracts';
import { addMonths, dateOf, dayOf } from '#shared/statements/calendar';
import { loadLedgers } from '../ledger/all-ledgers';
import { currenciesOf, DELETED_CLIENT, openAccount } from '../ledger/client-account';
import { readPaymentLinkTemplate } from '../ledger/payment-link-store';
import { loadFleet } from '../lines/read-model';
import { organisationToday, readOrganisation } from '../organisation/organisation-store';
import { route } from '../platform/route';
import { figuresOf, marginChange, marginReader, sellsIn } from './figures';
import { ageingIn, chooseCurrency, type Moment } from './positions';

const MAX_OPEN_INVOICES = 1000;
const MONTHS_SHOWN = 12;

async function loadReceivables() {
  const [byClient, { clients }, today] = await Promise.all([
    loadLedgers(),
    loadFleet(),
    organisationToday(),
  ]);
  const nameOf = (clientId: string) => clients.get(clientId)?.name ?? DELETED_CLIENT;
  return { byClient, ledgers: [...byClient.values()], nameOf, today };
}

function endOf(month: string, today: string): Moment {
  const lastDay = dateOf(dayOf(addMonths(month, 1)) - 1);
  return { asOf: lastDay < today ? lastDay : today, today };
}

/** The last twelve months, or the twelve up to `month` if it is not among them. */
function monthsAround(month: string, currentMonth: string): string[] {
  const upTo = (last: string) =>
    Array.from({ length: MONTHS_SHOWN }, (_, at) => addMonths(last, at + 1 - MONTHS_SHOWN));
  return upTo(upTo(currentMonth).includes(month) ? currentMonth : month);
}

const accountRoutes = [
  route(contracts.getBalance, async ({ clientId }, caller) => {
    const { ledger } = await openAccount(caller, clientId);
    return { balances: balancesOf(ledger, await organisationToday()) };
  }),

  route(contracts.getClientAccount, async ({ clientId }, caller) => {
    const { ledger, clientName } = await openAccount(caller, clientId);
    const [organisation, currencies, template] = await Promise.all([
      readOrganisation(),
      currenciesOf(ledger),
      readPaymentLinkTemplate(),
    ]);
    const today = dateIn(organisation.timeZone, Date.now());
    const openInvoices = invoicesOf(ledger)
      .filter(isOpen)
      .slice(0, MAX_OPEN_INVOICES)
      .map((invoice) => ({
        ...invoice,
        status: statusOf(invoice, today),
        paymentLink: paymentLinkFor(template, { ...invoice, clientId }),
      }));
    const balances = balancesOf(ledger, today);
    const bankDetails = organisation.bankDetails.filter((each) =>
      currencies.includes(each.currency),
    );
    return { clientId, clientName, today, currencies, balances, openInvoices, bankDetails };
  }),

  route(contracts.getAccountStatement, async (input, caller) => {
    if (input.from && input.to && input.to < input.from) {
      throw invalidField('to', 'The period ends before it starts');
    }
    const { ledger } = await openAccount(caller, input.clientId);
    const showsReasons = may(caller, 'billing:read');
    const { rows, ...balances } = accountStatementOf(ledger, { ...input, showsReasons });
    return { ...pageOf(rows, input), ...balances };
  }),
];

const agedDebtRoute = route(contracts.listAgedDebt, async ({ sort, order, search, ...input }) => {
  const { ledgers, nameOf, today } = await loadReceivables();
  const { currency, currencies } = chooseCurrency(ledgers, input.currency);
  const asOf = input.asOf ?? today;
  const rows = ledgers.flatMap((ledger) => {
    const ageing = ageingIn(ledger, currency, { asOf, today });
    if (!ageing || (Number(ageing.owed) === 0 && Number(ageing.credit) === 0)) return [];
    const { currency: _currency, overdue: _overdue, ...amounts } = ageing;
    return { clientId: ledger.clientId, clientName: nameOf(ledger.clientId), amounts };
  });
  const matches = filterBySearch(rows, search, (row) => [row.clientName]);
  const total = (name: AgedAmount) =>
    toAmount(sumOf(matches.map((row) => row.amounts[name])), currency);
  const totals = {
    notDue: total('notDue'),
    upTo30: total('upTo30'),
    upTo60: total('upTo60'),
    upTo90: total('upTo90'),
    over90: total('over90'),
    credit: total('credit'),
    owed: total('owed'),
  };
  const sorted = sortBy(
    matches,
    (row) => (sort === 'clientName' ? row.clientName : Number(row.amounts[sort])),
    order,
  );
  return { ...pageOf(sorted, input), currency, currencies, asOf, totals };
});

const figureRoutes = [
  route(contracts.getBillingFigures, async (input) => {
    const [{ ledgers, today }, marginsOf] = await Promise.all([loadReceivables(), marginReader()]);
    const { currency, currencies } = chooseCurrency(ledgers, input.currency);
    const currentMonth = today.slice(0, 7);
    const month = input.month ?? currentMonth;
    const figuresIn = async (month: string) => {
      const margins = [...(await marginsOf(month)).values()];
      const unknown = margins.filter((each) => each.margin === null && sellsIn(currency, each));
      const figures = figuresOf(ledgers, margins, { month, currency });
      return { ...figures, month, clientsWithoutMargin: unknown.length };
    };
    const moment = endOf(month, today);
    const ageings = ledgers.flatMap((ledger) => ageingIn(ledger, currency, moment) ?? []);
    return {
      currency,
      currencies,
      month,
      currentMonth,
      asOf: moment.asOf,
      owed: toAmount(sumOf(ageings.map((ageing) => ageing.owed)), currency),
      overdue: toAmount(sumOf(ageings.map((ageing) => ageing.overdue)), currency),
      overdueClients: ageings.filter((ageing) => Number(ageing.overdue) > 0).length,
      // One at a time, as a month's reconciliation is large until it is reduced to margins.
      months: await pMap(monthsAround(month, currentMonth), figuresIn, { concurrency: 1 }),
    };
  }),

  route(
    contracts.listClientFigures,
    async ({ month, currency, sort, order, search, ...paging }) => {
      const [{ byClient, nameOf, today }, marginsOf] = await Promise.all([
        loadReceivables(),
        marginReader(),
      ]);
      const earlierMargins = await marginsOf(addMonths(month, -1));
      const margins = await marginsOf(month);
      const moment = endOf(month, today);

      const rows = [...new Set([...byClient.keys(), ...margins.keys()])].map((clientId) => {
        const ledger = byClient.get(clientId);
        const margin = margins.get(clientId);
        const figures = figuresOf(ledger ? [ledger] : [], margin ? [margin] : [], {
          month,
          currency,
        });
        return {
          ...figures,
          clientId,
          clientName: nameOf(clientId),
          overdue: (ledger && ageingIn(ledger, currency, moment)?.overdue) ?? toAmount(0, currency),
          marginChange: marginChange(figures.margin, earlierMargins.get(clientId), currency),
        };
      });
      const active = rows.filter(
        ({ billed, collected, overdue, margin }) =>
          margin !== null || [billed, collected, overdue].some((amount) => Number(amount) !== 0),
      );
      const matches = filterBySearch(active, search, (row) => [row.clientName]);
      const sorted = sortBy(
        matches,
        (row) => (sort === 'clientName' || row[sort] === null ? row[sort] : Number(row[sort])),
        order,
      );
      return pageOf(sorted, paging);
    },
  ),
];

export const receivableRoutes = [...accountRoutes, agedDebtRoute, ...figureRoutes];

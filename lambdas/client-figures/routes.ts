import { listAttention } from '#shared/attention/contracts';
import * as contracts from '#shared/client-figures/contracts';
import { balancesOf } from '#shared/ledger/ledger';
import { turnoverByMonth } from '#shared/ledger/turnover';
import { sumOf, toAmount } from '#shared/money/money';
import { addMonths } from '#shared/statements/calendar';
import { loadBoard } from '../attention/board';
import { pageOfRows } from '../attention/rows';
import { clientRoute } from '../clients/client-route';
import { readLedger } from '../ledger/ledger-store';
import { holdingsOfClient, type Holding } from '../lines/holdings';
import { loadFleet } from '../lines/read-model';
import { organisationToday } from '../organisation/organisation-store';
import { RECENT, withRecentRecord } from '../outages/recent-record';
import { addSpan, emptySums, servedPart, uptimeOf } from '../outages/uptime';
import { marginReader } from '../receivables/figures';
import { sumGb } from '../usage/cycle';
import { isCurrentAt, named } from '../usage/cycle-figures';
import { usageFinder } from '../usage/newest-usage';

async function usageOf(holdings: Holding[]) {
  const lines = holdings.filter(({ to }) => to === Infinity).map(({ line }) => line);
  const findUsage = await usageFinder(lines);
  const now = Date.now();
  const used = lines.flatMap((line) => {
    const cycle = findUsage(line)?.newest;
    return cycle && isCurrentAt(cycle, now) ? named(cycle.totals).totalGb : [];
  });
  return { usedGb: sumGb(used), measuredLines: used.length };
}

async function recentUptimeOf(holdings: Holding[]) {
  const earliest = Date.now() - RECENT;
  const sums = emptySums();
  for (const { line, from, to, watch, spells } of await withRecentRecord(holdings)) {
    const span = servedPart(line, { from: Math.max(from, earliest), to }, watch);
    addSpan(sums, span, spells, watch.known, line);
  }
  return uptimeOf(sums);
}

export const clientFigureRoutes = [
  clientRoute(contracts.getClientService, async ({ clientId }) => {
    const holdings = holdingsOfClient(await loadFleet(), clientId);
    const [usage, uptime] = await Promise.all([usageOf(holdings), recentUptimeOf(holdings)]);
    return { ...usage, uptime };
  }),

  clientRoute(contracts.listClientProblems, async ({ clientId }, _, caller) => {
    const board = await loadBoard(caller);
    const isHeld = (number: string) => board.fleet.linesByNumber.get(number)?.clientId === clientId;
    // An incident is nobody's, and stands for its lines' own rows.
    const entries = board.entries.filter(
      ({ occurrence: { about } }) => about.clientId === clientId || about.lineNumbers?.some(isHeld),
    );
    return pageOfRows({ ...board, entries }, listAttention.input.parse({ limit: 5 }));
  }),

  clientRoute(contracts.getClientMoney, async ({ clientId }) => {
    const [ledger, today, marginsOf] = await Promise.all([
      readLedger(clientId),
      organisationToday(),
      marginReader(),
    ]);
    const monthBefore = (count: number) => addMonths(today.slice(0, 7), -count);
    const months = Array.from({ length: 12 }, (_, count) => monthBefore(count));
    const turnoverIn = turnoverByMonth(ledger.entries);
    const balances = balancesOf(ledger, today);
    const margin = (await marginsOf(monthBefore(1))).get(clientId);
    return {
      owed: balances.map(({ currency, owed }) => ({ currency, amount: owed })),
      overdue: balances.flatMap(({ currency, overdue }) =>
        Number(overdue) > 0 ? { currency, amount: overdue } : [],
      ),
      revenue: balances.map(({ currency }) => {
        const billed = months.map((month) => turnoverIn(month, currency).billed);
        return { currency, amount: toAmount(sumOf(billed), currency) };
      }),
      marginMonth: monthBefore(1),
      margin: margin?.margin ?? null,
      costBasis: margin?.costBasis ?? null,
    };
  }),
];

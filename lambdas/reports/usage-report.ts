import Big from 'big.js';
import pMap from 'p-map';
import { pageOf, sortBy } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import type { UsageQuery, UsageRow } from '#shared/reports/contracts';
import { toIso } from '#shared/time/durations';
import { productsOf } from '../catalog/product-store';
import type { Line } from '../lines/line';
import { loadFleet } from '../lines/read-model';
import { groupBy } from '../platform/chunks';
import { roundGb } from '../usage/cycle';
import { isCurrentAt, named } from '../usage/cycle-figures';
import type { Extras } from '../usage/extras';
import { usageFinder } from '../usage/newest-usage';

/** A line's current cycle. */
interface Used {
  line: Line;
  start: number;
  end: number;
  amounts: ReturnType<typeof named>;
  extras: Extras;
  currency: string | null;
}

async function listUsed(lines: Line[]): Promise<Used[]> {
  const findUsage = await usageFinder(lines);
  const now = Date.now();
  const used: Used[] = [];
  for (const line of lines) {
    const usage = findUsage(line);
    if (!usage?.newest || !isCurrentAt(usage.newest, now)) continue;
    const { start, end, totals, extras } = usage.newest;
    const currency = usage.plan?.currency ?? null;
    used.push({ line, start, end, amounts: named(totals), extras, currency });
  }
  return used;
}

function overageCosts(used: Used[]) {
  const charged = used.filter(({ extras }) => Number(extras.overageCost) !== 0);
  return [...groupBy(charged, ({ currency }) => currency)].map(([currency, own]) => ({
    currency,
    amount: own.reduce((sum, { extras }) => sum.plus(extras.overageCost), new Big(0)).toFixed(),
  }));
}

function totalsOf(used: Used[]) {
  const sum = (gbOf: (each: Used) => number) =>
    roundGb(used.reduce((total, each) => total + gbOf(each), 0));
  return {
    lineCount: used.length,
    priorityGb: sum(({ amounts }) => amounts.priorityGb),
    standardGb: sum(({ amounts }) => amounts.standardGb),
    nonBillableGb: sum(({ amounts }) => amounts.nonBillableGb),
    totalGb: sum(({ amounts }) => amounts.totalGb),
    topUpGb: sum(({ extras }) => extras.topUpGb),
    overageGb: sum(({ extras }) => extras.overageGb),
  };
}

function datesOf(used: Used[]) {
  const first = used.reduce((earliest, { start }) => Math.min(earliest, start), Infinity);
  const last = used.reduce((latest, { end }) => Math.max(latest, end), -Infinity);
  return { firstDay: toIso(first).slice(0, 10), lastDay: toIso(last - 1).slice(0, 10) };
}

const GROUP_FIELDS = { client: 'clientId', plan: 'productId', line: 'serviceLineNumber' } as const;

/** Each line's current cycle, whole, under the client and plan that the line has now. */
export async function readUsageReport(query: UsageQuery, showsCosts: boolean) {
  const { lines, linesByNumber, clients } = await loadFleet();
  const [used, products] = await Promise.all([
    listUsed(lines),
    pMap(new Set(lines.map((line) => line.accountNumber)), productsOf),
  ]);

  const planNames = new Map(products.flat().map((product) => [product.productId, product.name]));
  const clientNameOf = (id: string | null | undefined) =>
    clients.get(id ?? '')?.name ?? 'Unassigned';
  const namesOf = (id: string | null): Pick<UsageRow, 'name' | 'clientName'> => {
    if (query.by === 'client') return { name: clientNameOf(id) };
    if (id === null) return { name: 'No plan' };
    if (query.by === 'plan') return { name: planNames.get(id) ?? id };
    const line = linesByNumber.get(id);
    return { name: line?.nickname ?? id, clientName: clientNameOf(line?.clientId) };
  };
  const groups = [...groupBy(used, ({ line }) => line[GROUP_FIELDS[query.by]])].map(
    ([id, own]) => ({ id, own, names: namesOf(id), totals: totalsOf(own) }),
  );
  const found = filterBySearch(groups, query.search, ({ id, names: { name, clientName } }) =>
    query.by === 'line' ? [name, id, clientName ?? null] : [name],
  );
  const { sort, order } = query;
  const page = pageOf(
    sortBy(found, ({ names, totals }) => (sort === 'name' ? names.name : totals[sort]), order),
    query,
  );
  const costsOf = (own: Used[]) => (showsCosts ? overageCosts(own) : undefined);
  const isActive = (line: Line) => line.active;
  return {
    ...page,
    items: page.items.map(({ id, own, names, totals }) => ({
      id,
      ...names,
      ...datesOf(own),
      ...totals,
      overageCosts: costsOf(own),
    })),
    fleet: { ...totalsOf(used), overageCosts: costsOf(used) },
    missingLines: lines.filter(isActive).length - used.filter(({ line }) => isActive(line)).length,
  };
}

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
import { sumGb } from '../usage/cycle';
import { listUsageSummaries, type UsageSummary } from '../usage/usage-summaries';

const accountsOf = (lines: Line[]) => [...new Set(lines.map((line) => line.accountNumber))];

/** By service line number. */
export async function loadUsage(lines: Line[]): Promise<Map<string, UsageSummary>> {
  const summaries = await pMap(accountsOf(lines), listUsageSummaries, { concurrency: 4 });
  return new Map(summaries.flat().map((summary) => [summary.serviceLineNumber, summary]));
}

interface Used {
  line: Line;
  cycle: NonNullable<UsageSummary['cycle']>;
  currency: string | null;
}

function overageCosts(used: Used[]) {
  const charged = used.filter(({ cycle }) => !new Big(cycle.overageCost).eq(0));
  return [...groupBy(charged, ({ currency }) => currency)].map(([currency, own]) => ({
    currency,
    amount: own.reduce((sum, { cycle }) => sum.plus(cycle.overageCost), new Big(0)).toFixed(),
  }));
}

function figuresOf(
  used: Used[],
  showsCosts: boolean,
): Omit<UsageRow, 'id' | 'name' | 'firstDay' | 'lastDay'> {
  const sum = (
    field: 'priorityGb' | 'standardGb' | 'nonBillableGb' | 'totalGb' | 'topUpGb' | 'overageGb',
  ) => sumGb(used.map(({ cycle }) => cycle[field]));
  return {
    lineCount: used.length,
    priorityGb: sum('priorityGb'),
    standardGb: sum('standardGb'),
    nonBillableGb: sum('nonBillableGb'),
    totalGb: sum('totalGb'),
    topUpGb: sum('topUpGb'),
    overageGb: sum('overageGb'),
    overageCosts: showsCosts ? overageCosts(used) : undefined,
  };
}

function datesOf(used: Used[]) {
  const starts = used.map(({ cycle }) => cycle.startDate).sort();
  const ends = used.map(({ cycle }) => cycle.endDate).sort();
  return {
    firstDay: (starts[0] ?? '').slice(0, 10),
    lastDay: toIso(Date.parse(ends.at(-1) ?? '') - 1).slice(0, 10),
  };
}

const GROUP_FIELDS = { client: 'clientId', plan: 'productId', line: 'serviceLineNumber' } as const;

/** Each line's current cycle, whole, under the client and plan that the line has now. */
export async function readUsageReport(query: UsageQuery, showsCosts: boolean) {
  const { lines, linesByNumber, clients } = await loadFleet();
  const [usage, products] = await Promise.all([
    loadUsage(lines),
    pMap(accountsOf(lines), productsOf),
  ]);
  const used = lines.flatMap((line): Used[] => {
    const { cycle, plan } = usage.get(line.serviceLineNumber) ?? {};
    return cycle?.isCurrent ? [{ line, cycle, currency: plan?.currency ?? null }] : [];
  });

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
  const groups = groupBy(used, ({ line }) => line[GROUP_FIELDS[query.by]]);
  const rows = [...groups].map(([id, own]) => ({
    id,
    ...namesOf(id),
    ...datesOf(own),
    ...figuresOf(own, showsCosts),
  }));
  const found = filterBySearch(rows, query.search, ({ id, name, clientName }) =>
    query.by === 'line' ? [name, id, clientName ?? null] : [name],
  );
  const counted = new Set(used.map(({ line }) => line));
  return {
    ...pageOf(
      sortBy(found, (row) => row[query.sort], query.order),
      query,
    ),
    fleet: figuresOf(used, showsCosts),
    missingLines: lines.filter((line) => line.active && !counted.has(line)).length,
  };
}

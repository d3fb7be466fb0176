import Big from 'big.js';
import pMap from 'p-map';
import { pageOf, sortBy } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import type { UsageQuery, UsageRow } from '#shared/reports/contracts';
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

function figuresOf(used: Used[], showsCosts: boolean): Omit<UsageRow, 'id' | 'name'> {
  const sum = (field: 'priorityGb' | 'standardGb' | 'totalGb' | 'topUpGb' | 'overageGb') =>
    sumGb(used.map(({ cycle }) => cycle[field]));
  return {
    lineCount: used.length,
    priorityGb: sum('priorityGb'),
    standardGb: sum('standardGb'),
    totalGb: sum('totalGb'),
    topUpGb: sum('topUpGb'),
    overageGb: sum('overageGb'),
    overageCosts: showsCosts ? overageCosts(used) : undefined,
  };
}

/** Each line's current cycle, whole, under the client and plan that the line has now. */
export async function readUsageReport(query: UsageQuery, showsCosts: boolean) {
  const { lines, clients } = await loadFleet();
  const [usage, products] = await Promise.all([
    loadUsage(lines),
    pMap(accountsOf(lines), productsOf),
  ]);
  const used = lines.flatMap((line): Used[] => {
    const { cycle, plan } = usage.get(line.serviceLineNumber) ?? {};
    return cycle?.isCurrent ? [{ line, cycle, currency: plan?.currency ?? null }] : [];
  });

  const planNames = new Map(products.flat().map((product) => [product.productId, product.name]));
  const nameOf = (id: string | null) => {
    if (query.by === 'client') return clients.get(id ?? '')?.name ?? 'Unassigned';
    return id === null ? 'No plan' : (planNames.get(id) ?? id);
  };
  const groups = groupBy(used, ({ line }) =>
    query.by === 'client' ? line.clientId : line.productId,
  );
  const rows = [...groups].map(([id, own]) => ({
    id,
    name: nameOf(id),
    ...figuresOf(own, showsCosts),
  }));
  const found = filterBySearch(rows, query.search, (row) => [row.name]);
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

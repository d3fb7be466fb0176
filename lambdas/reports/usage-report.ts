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
import { usageFinder, type NewestUsage } from '../usage/newest-usage';

type Cycle = NonNullable<NewestUsage['newest']>;

/** The current cycles of some lines, added up. */
class Used {
  private lineCount = 0;
  private start = Infinity;
  private end = -Infinity;
  private readonly gb = {
    priority: 0,
    standard: 0,
    nonBillable: 0,
    total: 0,
    topUp: 0,
    overage: 0,
  };
  private readonly charges: { currency: string | null; amount: string }[] = [];

  add({ start, end, totals, extras }: Cycle, currency: string | null): void {
    const { gb } = this;
    const amounts = named(totals);
    this.lineCount++;
    this.start = Math.min(this.start, start);
    this.end = Math.max(this.end, end);
    gb.priority += amounts.priorityGb;
    gb.standard += amounts.standardGb;
    gb.nonBillable += amounts.nonBillableGb;
    gb.total += amounts.totalGb;
    gb.topUp += extras.topUpGb;
    gb.overage += extras.overageGb;
    if (Number(extras.overageCost) !== 0)
      this.charges.push({ currency, amount: extras.overageCost });
  }

  totals() {
    const { lineCount, gb } = this;
    return {
      lineCount,
      priorityGb: roundGb(gb.priority),
      standardGb: roundGb(gb.standard),
      nonBillableGb: roundGb(gb.nonBillable),
      totalGb: roundGb(gb.total),
      topUpGb: roundGb(gb.topUp),
      overageGb: roundGb(gb.overage),
    };
  }

  dates() {
    return { firstDay: toIso(this.start).slice(0, 10), lastDay: toIso(this.end - 1).slice(0, 10) };
  }

  overageCosts() {
    return [...groupBy(this.charges, ({ currency }) => currency)].map(([currency, own]) => ({
      currency,
      amount: own.reduce((sum, { amount }) => sum.plus(amount), new Big(0)).toFixed(),
    }));
  }
}

const GROUP_FIELDS = { client: 'clientId', plan: 'productId', line: 'serviceLineNumber' } as const;

async function addUp(lines: Line[], by: UsageQuery['by']) {
  const findUsage = await usageFinder(lines);
  const now = Date.now();
  const fleet = new Used();
  const byId = new Map<string | null, Used>();
  let missingLines = 0;
  for (const line of lines) {
    const usage = findUsage(line);
    if (!usage?.newest || !isCurrentAt(usage.newest, now)) {
      if (line.active) missingLines++;
      continue;
    }
    const id = line[GROUP_FIELDS[by]];
    const group = byId.get(id) ?? new Used();
    byId.set(id, group);
    for (const used of [fleet, group]) used.add(usage.newest, usage.plan?.currency ?? null);
  }
  return { fleet, byId, missingLines };
}

/** Each line's current cycle, whole, under the client and plan that the line has now. */
export async function readUsageReport(query: UsageQuery, showsCosts: boolean) {
  const { lines, linesByNumber, clients } = await loadFleet();
  const [{ fleet, byId, missingLines }, products] = await Promise.all([
    addUp(lines, query.by),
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
  const groups = [...byId].map(([id, used]) => ({
    id,
    used,
    names: namesOf(id),
    totals: used.totals(),
  }));
  const found = filterBySearch(groups, query.search, ({ id, names: { name, clientName } }) =>
    query.by === 'line' ? [name, id, clientName ?? null] : [name],
  );
  const { sort, order } = query;
  const page = pageOf(
    sortBy(found, ({ names, totals }) => (sort === 'name' ? names.name : totals[sort]), order),
    query,
  );
  const costsOf = (used: Used) => (showsCosts ? used.overageCosts() : undefined);
  return {
    ...page,
    items: page.items.map(({ id, used, names, totals }) => ({
      id,
      ...names,
      ...used.dates(),
      ...totals,
      overageCosts: costsOf(used),
    })),
    fleet: { ...fleet.totals(), overageCosts: costsOf(fleet) },
    missingLines,
  };
}

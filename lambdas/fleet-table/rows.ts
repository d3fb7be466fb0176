import { searchableText } from '#shared/api/search';
import type { RecurringBlocks } from '#shared/catalog/product';
import type { FleetRow } from '#shared/fleet-table/query';
import type { Line } from '../lines/line';
import { detailsOf } from '../lines/line-details';
import type { UsageSummary } from '../usage/usage-summaries';
import type { LineMoney } from './line-money';

/** What rows are made of, besides their lines. The same object comes back while nothing changes. */
export interface TableFacts {
  usageOf(line: Line): UsageSummary | undefined;
  planNameOf(line: Line): string | null;
  uptimeOf(line: Line, visibleFrom: number): number | null;
  moneyOf(line: Line, blocks: RecurringBlocks): LineMoney;
}

/** A row without its status, which changes with every reading and is added for each request. */
export interface Entry {
  line: Line;
  row: Omit<FleetRow, 'status' | 'impairment'>;
}

const NO_MONEY: LineMoney = { price: null, cost: null, margin: null };

function serviceOf({ active, endDate }: Line): FleetRow['service'] {
  if (!active) return 'ended';
  return endDate === null ? 'active' : 'ending';
}

/** A cycle that began under another client holds that client's usage too. */
function visibleCycle(usage: UsageSummary | undefined, visibleFrom: number) {
  const cycle = usage?.cycle;
  return cycle?.isCurrent && Date.parse(cycle.startDate) >= visibleFrom ? cycle : null;
}

export function entryOf(
  line: Line,
  clientName: string | null,
  facts: TableFacts,
  visibleFrom = 0,
): Entry {
  const usage = facts.usageOf(line);
  const cycle = visibleCycle(usage, visibleFrom);
  const { tags, costCentre, siteContact, externalId } = detailsOf(line);
  const money = line.active ? facts.moneyOf(line, usage?.recurringBlocks ?? []) : NO_MONEY;
  const row: Entry['row'] = {
    serviceLineNumber: line.serviceLineNumber,
    nickname: line.nickname,
    service: serviceOf(line),
    clientId: line.clientId,
    clientName,
    planName: facts.planNameOf(line),
    usedGb: cycle?.priorityGb ?? null,
    allowanceGb: cycle?.allowanceGb ?? null,
    usedPercent: cycle?.usedPercent ?? null,
    isOut: line.active && (cycle?.usedPercent ?? 0) >= 100,
    runsOutAt: cycle?.runsOutAt ?? null,
    overage: line.optInProductId === null ? 'off' : 'on',
    overageGb: cycle?.overageGb ?? null,
    uptimePercent: facts.uptimeOf(line, visibleFrom),
    tags,
    costCentre,
    siteContact,
    externalId,
    address: line.address,
    price: money.price,
    cost: money.cost,
    margin: money.margin,
  };
  return { line, row };
}

export function withoutMoney({ price: _p, cost: _c, margin: _m, ...row }: FleetRow): FleetRow {
  return row;
}

const searchTexts = new WeakMap<Line, { clientName: string | null; text: string }>();

/** Kept with the line, as it is slow to make and outlasts any change in usage. */
export function searchTextOf({ line, row }: Entry): string {
  const { clientName } = row;
  const known = searchTexts.get(line);
  if (known?.clientName === clientName) return known.text;
  const text = searchableText([
    row.serviceLineNumber,
    row.nickname,
    clientName,
    row.address,
    row.costCentre,
    row.siteContact,
    row.externalId,
    ...row.tags,
    ...line.terminals.flatMap((terminal) => [terminal.kitSerial, terminal.dishSerial]),
  ]);
  searchTexts.set(line, { clientName, text });
  return text;
}

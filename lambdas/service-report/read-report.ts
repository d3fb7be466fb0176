import pMap from 'p-map';
import { conflict, invalidField } from '#shared/api/errors';
import { sortBy } from '#shared/api/lists';
import { addMonths, monthAt } from '#shared/statements/calendar';
import { holdingsOfClient } from '../lines/holdings';
import type { Line } from '../lines/line';
import { loadFleet } from '../lines/read-model';
import { readKeptRecords } from '../outages/kept-records';
import type { ServiceReport } from '../pdf/service-report-layout';
import { groupBy } from '../platform/chunks';
import { readShardHistory, shardOf } from '../usage/usage-store';
import { addUp, siteIn } from './site-figures';
import { tenuresOf } from './tenures';

/** Outages are kept for 400 days. */
const MONTHS_BACK = 12;
/** Each site's earlier usage is a read, and a request has half a minute. */
const MOST_SITES = 5000;

const spanOf = (month: string) => ({
  name: month,
  from: Date.parse(month),
  to: Date.parse(addMonths(month, 1)),
});

function heldIn(month: string, clientId: string): (line: Line) => boolean {
  const { from, to } = spanOf(month);
  return (line) =>
    (Date.parse(line.startDate ?? '') || 0) < to &&
    tenuresOf(line, clientId).some((tenure) => tenure.from < to && tenure.to > from);
}

async function readHistories(lines: Line[]) {
  const shards = groupBy(lines, (line) => `${line.accountNumber} ${shardOf(line)}`);
  const histories = await pMap(shards.values(), readShardHistory, { concurrency: 4 });
  return new Map(histories.flatMap((history) => [...history]));
}

/** Without a month, that of the last whole one in which the client had a line, or else this one. */
export async function readServiceReport(
  clientId: string,
  wanted?: string,
): Promise<ServiceReport & { months: string[] }> {
  const current = monthAt(Date.now());
  const kept = Array.from({ length: MONTHS_BACK + 1 }, (_, ago) => addMonths(current, -ago));
  if (wanted && !kept.includes(wanted)) {
    throw invalidField('month', `Give a month from ${kept.at(-1)} to ${current}`);
  }
  const holdings = holdingsOfClient(await loadFleet(), clientId);
  const everHeld = [...new Set(holdings.map(({ line }) => line))];
  const months = kept.filter((each) => each === current || everHeld.some(heldIn(each, clientId)));
  const month = wanted ?? months[1] ?? current;
  const lines = everHeld.filter(heldIn(month, clientId));
  if (lines.length > MOST_SITES) throw conflict(`A report takes at most ${MOST_SITES} sites`);

  const span = spanOf(month);
  const [records, histories] = await Promise.all([
    readKeptRecords(lines, span),
    readHistories(lines),
  ]);
  const found = records.flatMap((record) => {
    const cycles = histories.get(record.line.serviceLineNumber)?.cycles ?? [];
    return siteIn(span, clientId, record, cycles) ?? [];
  });
  const byName = sortBy(found, ({ site }) => site.name).map(({ site }) => site);
  const sites = sortBy(byName, (site) => site.costCentre);
  const centres = groupBy(sites, (site) => site.costCentre);
  return {
    month,
    months,
    isComplete: month < current,
    totals: addUp(sites),
    costCentres: [...centres].map(([costCentre, own]) => ({ costCentre, ...addUp(own) })),
    sites,
    outages: found.flatMap(({ outages }) => outages),
  };
}

import pMap from 'p-map';
import { pageOf, sortBy } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import type { UptimeQuery, UptimeRow } from '#shared/reports/contracts';
import { findClientName } from '../clients/client-store';
import type { Line } from '../lines/line';
import { loadFleet, type Fleet } from '../lines/read-model';
import { billDayOf, cycleOf } from '../outages/billing-cycles';
import type { Span } from '../outages/known-time';
import { addSpan, emptySums, servedPart, uptimeOf, type UptimeSums } from '../outages/uptime';
import { usageFinder } from '../usage/newest-usage';
import { loadLineRecords } from './account-records';

/** The span to report on for each line: a calendar month, or the line's own billing cycle. */
async function periodsOf(lines: Line[], { month, cyclesAgo }: UptimeQuery) {
  if (month) {
    const span = cycleOf(1, Date.parse(`${month}-01T00:00:00Z`), 0);
    return { whole: span, of: () => span };
  }
  const now = Date.now();
  const findUsage = await usageFinder(lines);
  const byBillDay = new Map<number, Span>();
  const of = (line: Line): Span => {
    const newest = findUsage(line)?.newest;
    const billDay = billDayOf(newest ? { from: newest.start, to: newest.end } : undefined);
    const span = byBillDay.get(billDay) ?? cycleOf(billDay, now, cyclesAgo);
    byBillDay.set(billDay, span);
    return span;
  };
  const whole = {
    from: cycleOf(1, now, cyclesAgo + 1).from,
    to: cycleOf(1, now, cyclesAgo - 1).to,
  };
  return { whole, of };
}

/** The parts of a span in which each client held the line. */
function holdings({ assignments }: Line, span: Span) {
  return assignments.map(({ clientId, from, to }) => ({
    clientId,
    from: Math.max(span.from, Date.parse(from)),
    to: Math.min(span.to, to === null ? Infinity : Date.parse(to)),
  }));
}

const hasTime = ({ upMs, downMs, unknownMs, expectedMs }: UptimeSums) =>
  upMs + downMs + unknownMs + expectedMs > 0;

interface Measured {
  line: Line;
  span: Span;
  add(sums: UptimeSums, span: Span): UptimeSums;
}

function lineRows(measured: Measured[], { clients }: Fleet): UptimeRow[] {
  return measured.map(({ line, span, add }) => ({
    id: line.serviceLineNumber,
    name: line.nickname,
    clientName: clients.get(line.clientId ?? '')?.name ?? null,
    lineCount: 1,
    ...uptimeOf(add(emptySums(), span)),
  }));
}

function clientRows(measured: Measured[], { clients }: Fleet): Promise<UptimeRow[]> {
  const groups = new Map<string, { sums: UptimeSums; lines: Set<Line> }>();
  for (const { line, span, add } of measured) {
    for (const held of holdings(line, span)) {
      const { clientId } = held;
      if (!hasTime(add(emptySums(), held))) continue;
      const group = groups.get(clientId) ?? { sums: emptySums(), lines: new Set() };
      groups.set(clientId, { sums: add(group.sums, held), lines: group.lines.add(line) });
    }
  }
  const rowOf = async ([id, { sums, lines }]: [string, { sums: UptimeSums; lines: Set<Line> }]) => {
    const name = clients.get(id)?.name ?? (await findClientName(id));
    return { id, name, clientName: name, lineCount: lines.size, ...uptimeOf(sums) };
  };
  return pMap(groups, rowOf, { concurrency: 8 });
}

export async function readUptimeReport(query: UptimeQuery) {
  const fleet = await loadFleet();
  const periods = await periodsOf(fleet.lines, query);
  const measured = (await loadLineRecords(fleet.lines, periods.whole)).map(
    ({ line, watch, spells }): Measured => ({
      line,
      span: servedPart(line, periods.of(line), watch),
      add: (sums, span) => addSpan(sums, span, spells, watch.known, line),
    }),
  );
  const total = measured.reduce((sums, { span, add }) => add(sums, span), emptySums());
  const rows =
    query.by === 'line'
      ? lineRows(measured, fleet).filter(hasTime)
      : await clientRows(measured, fleet);
  const found = filterBySearch(rows, query.search, (row) => [
    row.name,
    row.clientName,
    query.by === 'line' ? row.id : null,
  ]);
  return {
    ...pageOf(
      sortBy(found, (row) => row[query.sort], query.order),
      query,
    ),
    by: query.by,
    fleet: uptimeOf(total),
    belowTarget: rows.filter((row) => row.meetsTarget === false).length,
  };
}

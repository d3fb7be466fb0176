import pMap from 'p-map';
import { pageOf, sortBy } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import type { UptimeQuery, UptimeRow } from '#shared/reports/contracts';
import { findClientName } from '../clients/client-store';
import type { Line } from '../lines/line';
import { loadFleet, type Fleet } from '../lines/read-model';
import { billDayOf, cycleOf } from '../outages/billing-cycles';
import type { Span } from '../outages/known-time';
import {
  addSpan,
  addSums,
  emptySums,
  servedPart,
  uptimeOf,
  type UptimeSums,
} from '../outages/uptime';
import { usageFinder } from '../usage/newest-usage';
import { loadLineRecords, type LineRecord } from './account-records';

/** The span to report on for each line: a calendar month, or the line's own billing cycle. */
async function periodsOf(lines: Line[], { month, cyclesAgo }: UptimeQuery) {
  if (month) {
    const span = cycleOf(1, Date.parse(`${month}-01T00:00:00Z`), 0);
    return { whole: span, of: () => span };
  }
  const now = Date.now();
  const findUsage = await usageFinder(lines);
  // A fleet's lines share a few cycles.
  const byEnd = new Map<number | undefined, { start?: number; span: Span }>();
  const of = (line: Line): Span => {
    const newest = findUsage(line)?.newest;
    const known = byEnd.get(newest?.end);
    if (known && known.start === newest?.start) return known.span;
    const billDay = billDayOf(newest ? { from: newest.start, to: newest.end } : undefined);
    const span = cycleOf(billDay, now, cyclesAgo);
    byEnd.set(newest?.end, { start: newest?.start, span });
    return span;
  };
  const whole = {
    from: cycleOf(1, now, cyclesAgo + 1).from,
    to: cycleOf(1, now, cyclesAgo - 1).to,
  };
  return { whole, of };
}

const hasTime = ({ upMs, downMs, unknownMs, expectedMs }: UptimeSums) =>
  upMs + downMs + unknownMs + expectedMs > 0;

/** Takes each line with its sums over its span, and then gives the report's rows. */
interface Rows {
  add(record: LineRecord, span: Span, sums: UptimeSums): void;
  list(): UptimeRow[] | Promise<UptimeRow[]>;
}

function lineRows({ clients }: Fleet): Rows {
  const rows: UptimeRow[] = [];
  return {
    add({ line }, _, sums) {
      if (!hasTime(sums)) return;
      const clientName = clients.get(line.clientId ?? '')?.name ?? null;
      const { serviceLineNumber: id, nickname: name } = line;
      rows.push({ id, name, clientName, lineCount: 1, ...uptimeOf(sums) });
    },
    list: () => rows,
  };
}

/** Each client gets the parts of the span in which they held the line. */
function clientRows({ clients }: Fleet): Rows {
  const groups = new Map<string, { sums: UptimeSums; lines: Set<Line> }>();
  return {
    add({ line, spells, watch }, span, whole) {
      for (const held of line.assignments) {
        const from = Math.max(span.from, Date.parse(held.from));
        const to = Math.min(span.to, held.to === null ? Infinity : Date.parse(held.to));
        const isWhole = from === span.from && to === span.to;
        const sums = isWhole
          ? whole
          : addSpan(emptySums(), { from, to }, spells, watch.known, line);
        if (!hasTime(sums)) continue;
        const group = groups.get(held.clientId) ?? { sums: emptySums(), lines: new Set() };
        addSums(group.sums, sums);
        group.lines.add(line);
        groups.set(held.clientId, group);
      }
    },
    list: () =>
      pMap(
        groups,
        async ([id, { sums, lines }]) => {
          const name = clients.get(id)?.name ?? (await findClientName(id));
          return { id, name, clientName: name, lineCount: lines.size, ...uptimeOf(sums) };
        },
        { concurrency: 8 },
      ),
  };
}

export async function readUptimeReport(query: UptimeQuery) {
  const fleet = await loadFleet();
  const periods = await periodsOf(fleet.lines, query);
  const grouped = query.by === 'line' ? lineRows(fleet) : clientRows(fleet);
  const total = emptySums();
  for (const record of await loadLineRecords(fleet.lines, periods.whole)) {
    const { line, watch, spells } = record;
    const span = servedPart(line, periods.of(line), watch);
    const sums = addSpan(emptySums(), span, spells, watch.known, line);
    addSums(total, sums);
    grouped.add(record, span, sums);
  }
  const rows = await grouped.list();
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

import { getClientHome, MOST_LISTED, UPTIME_DAYS } from '#shared/client-home/contracts';
import { DAY } from '#shared/time/durations';
import { clientRoute } from '../clients/client-route';
import type { Line } from '../lines/line';
import { heldSince } from '../lines/line-access';
import { loadFleet, perFleet } from '../lines/read-model';
import { withRecentRecord } from '../outages/recent-record';
import { addSpan, emptySums, servedPart, uptimeOf } from '../outages/uptime';
import { groupBy } from '../platform/chunks';
import { sumGb } from '../usage/cycle';
import { readHeldCycles } from '../usage/held-cycles';
import { lowSitesOf } from './low-sites';
import { readStatuses } from './statuses';

const activeByClient = perFleet(({ lines }) =>
  groupBy(
    lines.filter((line) => line.active),
    (line) => line.clientId,
  ),
);

async function readUptime(lines: Line[]) {
  const to = Date.now();
  const from = to - UPTIME_DAYS * DAY;
  const sums = emptySums();
  const records = await withRecentRecord(lines.map((line) => ({ line })));
  for (const { line, watch, spells } of records) {
    const span = servedPart(line, { from: Math.max(from, heldSince(line)), to }, watch);
    addSpan(sums, span, spells, watch.known, line);
  }
  return uptimeOf(sums);
}

export const clientHomeRoutes = [
  clientRoute(getClientHome, async ({ clientId }) => {
    const lines = activeByClient(await loadFleet()).get(clientId) ?? [];
    const [statuses, uptime, held] = await Promise.all([
      readStatuses(lines),
      readUptime(lines),
      readHeldCycles(clientId, lines),
    ]);
    const low = lowSitesOf(held, Date.now());
    return {
      ...statuses,
      uptime,
      usage: {
        totalGb: held.length > 0 ? sumGb(held.map(({ cycle }) => cycle.totalGb)) : null,
        missingSites: lines.length - held.length,
      },
      lowCount: low.length,
      low: low.slice(0, MOST_LISTED),
    };
  }),
];

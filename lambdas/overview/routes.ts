import { ApiError } from '#shared/api/errors';
import * as contracts from '#shared/fleet/contracts';
import { listAccounts } from '../accounts/account-store';
import { findClient } from '../clients/client-store';
import { requestJob } from '../jobs/job-queue';
import { lineRoute } from '../lines/line-route';
import { route } from '../platform/route';
import { fleetHealth } from './fleet-health';
import { visibleFrom } from '../lines/line-access';
import { groupOf, pageAfter, searchLines, type Entry } from './line-search';
import { StatusBoard } from '../telemetry/line-status';
import { mapStyleUrl } from './map-key';
import { mapFor, mapStatuses } from './map-positions';
import { loadFleet } from '../lines/read-model';

export const overviewRoutes = [
  route(contracts.listLines, async ({ cursor, limit, ...filter }, caller) => {
    const matching: Entry[] = [];
    const { board, counts } = await searchLines(await loadFleet(), caller, filter, (entry) =>
      matching.push(entry),
    );
    const { entries, nextCursor } = pageAfter(matching, cursor, limit);
    const groupTotals = new Map(entries.map(({ line }) => [groupOf(line), 0]));
    for (const { line } of matching) {
      const total = groupTotals.get(groupOf(line));
      if (total !== undefined) groupTotals.set(groupOf(line), total + 1);
    }
    return {
      items: entries.map(({ line, clientName }) =>
        board.describe(line, clientName, visibleFrom(caller, line)),
      ),
      total: matching.length,
      nextCursor,
      counts,
      groupTotals: Object.fromEntries(groupTotals),
    };
  }),

  lineRoute(contracts.getLine, async (line, _, caller) => {
    const client = line.clientId ? await findClient(line.clientId) : null;
    return (await StatusBoard.load([line])).describe(
      line,
      client?.name ?? null,
      visibleFrom(caller, line),
    );
  }),

  route(
    contracts.getMapPositions,
    async (_, caller) => mapFor(caller, await loadFleet()).positions,
  ),

  route(contracts.getMapStatuses, async (filter, caller) =>
    mapStatuses(caller, await loadFleet(), filter),
  ),

  route(contracts.getMapStyles, async () => ({
    dark: await mapStyleUrl('Dark'),
    light: await mapStyleUrl('Light'),
  })),

  route(contracts.getFleetHealth, (_, caller) => fleetHealth(caller)),

  route(contracts.syncFleet, async () => {
    const accounts = await listAccounts();
    if (accounts.length === 0) {
      throw new ApiError(409, 'not_connected', 'Starlink API credentials not found');
    }
    const requests = await Promise.all(
      accounts.map(({ accountNumber }) => requestJob({ kind: 'fleet-sync', accountNumber })),
    );
    return { syncs: requests.map((request) => request.job) };
  }),
];

import { seesAllClients, type Principal } from '#shared/access/principal';
import { invalidField, notFound } from '#shared/api/errors';
import { pageOf, sortBy } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import * as contracts from '#shared/incidents/contracts';
import { DAY, toIso } from '#shared/time/durations';
import { loadFleet, type Fleet } from '../lines/read-model';
import { groupBy } from '../platform/chunks';
import { announce } from '../platform/events';
import { route } from '../platform/route';
import { StatusBoard } from '../telemetry/line-status';
import { requireOwner } from '../users/owners';
import { pinOf } from './areas';
import { addUpdate, endByHand, setIncidentOwner } from './changes';
import { findIncident, listCurrentIncidents, listPastIncidents } from './incident-store';
import { describeIncident, visibleMembers, type Member } from './views';
import { titleOf } from './wording';

const LISTED_FOR = 90 * DAY;
const MAX_MARKERS = 2000;

const boardOf = (members: Member[]) => StatusBoard.load(members.map(({ line }) => line));

/** To a customer with no line in it, an incident answers like one that does not exist. */
async function requireIncident(caller: Principal, incidentId: string) {
  const [record, fleet] = await Promise.all([findIncident(incidentId), loadFleet()]);
  const members = record ? visibleMembers(record, fleet, caller) : [];
  if (!record || (members.length === 0 && !seesAllClients(caller))) throw notFound('Incident');
  return { record, fleet, members, board: await boardOf(members) };
}

async function listByState(state: 'open' | 'ended') {
  const current = await listCurrentIncidents();
  const all =
    state === 'open'
      ? current
      : [...current, ...(await listPastIncidents(Date.now() - LISTED_FOR))];
  return all
    .filter(({ incident }) => (incident.endedAt === null) === (state === 'open'))
    .sort((a, b) => b.incident.startedAt - a.incident.startedAt);
}

function clientsOf(members: Member[], { clients }: Fleet) {
  const byClient = groupBy(members, ({ line }) => clients.get(line.clientId ?? ''));
  return [...byClient].flatMap(([client, { length }]) =>
    client ? { clientId: client.clientId, name: client.name, lineCount: length } : [],
  );
}

async function requireAffected(caller: Principal, incidentId: string, clientId: string) {
  const { members, fleet } = await requireIncident(caller, incidentId);
  const client = clientsOf(members, fleet).find((each) => each.clientId === clientId);
  if (!client) throw invalidField('clientId', 'Choose a client with a line in this incident');
  return { clientId, name: client.name };
}

async function announced(change: Promise<void>) {
  await change;
  await announce(['alerts']);
  return {};
}

export const incidentRoutes = [
  route(contracts.listIncidents, async ({ state, clientId, search, ...paging }, caller) => {
    const [records, fleet] = await Promise.all([listByState(state), loadFleet()]);
    const found = filterBySearch(records, search, ({ incident }) => [
      titleOf(incident, seesAllClients(caller)),
    ]);
    const visible = found.flatMap((record) => {
      const members = visibleMembers(record, fleet, caller).filter(
        ({ line }) => !clientId || line.clientId === clientId,
      );
      return members.length > 0 ? { record, members } : [];
    });
    const page = pageOf(visible, paging);
    const board = await boardOf(page.items.flatMap(({ members }) => members));
    const items = page.items.map((each) =>
      describeIncident(each.record, each.members, board, caller),
    );
    return { ...page, items };
  }),

  route(contracts.getIncident, async ({ incidentId }, caller) => {
    const { record, fleet, members, board } = await requireIncident(caller, incidentId);
    const every = Math.ceil(members.length / MAX_MARKERS);
    const markers = members.flatMap(({ line }, position) => {
      const pin = position % every === 0 && pinOf(line);
      const { serviceLineNumber } = line;
      return pin ? { serviceLineNumber, status: board.ofLine(line).status, ...pin } : [];
    });
    return {
      ...describeIncident(record, members, board, caller),
      clients: sortBy(clientsOf(members, fleet), ({ name }) => name),
      markers,
    };
  }),

  route(contracts.listIncidentLines, async ({ incidentId, search, ...paging }, caller) => {
    const { fleet, members, board } = await requireIncident(caller, incidentId);
    const rows = members.map(({ line, failedAt }) => ({
      serviceLineNumber: line.serviceLineNumber,
      nickname: line.nickname,
      clientName: fleet.clients.get(line.clientId ?? '')?.name ?? null,
      status: board.ofLine(line).status,
      failedAt,
    }));
    const found = filterBySearch(rows, search, (row) => [
      row.serviceLineNumber,
      row.nickname,
      row.clientName,
    ]);
    const page = pageOf(
      sortBy(found, ({ status }) => status === 'online'),
      paging,
    );
    return { ...page, items: page.items.map((row) => ({ ...row, failedAt: toIso(row.failedAt) })) };
  }),

  route(contracts.assignIncident, async ({ incidentId, ownerId }, caller) =>
    announced(setIncidentOwner(caller, incidentId, await requireOwner(ownerId))),
  ),

  route(contracts.postIncidentUpdate, async (input, caller) => {
    const { incidentId, requestId: updateId, text, audience, clientId } = input;
    if (clientId && audience === 'staff') {
      throw invalidField('clientId', 'Leave the client out of an update for staff');
    }
    const client = clientId ? await requireAffected(caller, incidentId, clientId) : null;
    return announced(addUpdate(caller, incidentId, { updateId, text, audience, client }));
  }),

  route(contracts.endIncident, ({ incidentId }, caller) =>
    announced(endByHand(caller, incidentId)),
  ),
];

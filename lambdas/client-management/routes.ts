import { checkMayGive } from '#shared/access/principal';
import { conflict } from '#shared/api/errors';
import { pageOf, sortBy } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import * as contracts from '#shared/clients/contracts';
import { tidyName } from '#shared/clients/names';
import { actorOf, auditWrite } from '../audit/audit-log';
import { clientRoute } from '../clients/client-route';
import { loadFleet, perFleet } from '../lines/read-model';
import { groupBy } from '../platform/chunks';
import { commit, retryingStaleWrites } from '../platform/dynamo';
import { announce } from '../platform/events';
import { route } from '../platform/route';
import { addClient } from '../clients/add-client';
import { editedClientWrites, requireClient } from '../clients/client-store';
import { assignUser, usersOf } from '../users/client-users';
import { listClientRoleUsers } from '../users/user-directory';
import { checkNameIsFree } from './check-name';
import { deleteClient } from './delete-client';
import { mergeEdit } from './merge-edit';

const linesByClient = perFleet((fleet) => groupBy(fleet.lines, (line) => line.clientId));

const clientsByName = perFleet((fleet) =>
  sortBy([...fleet.clients.values()], (client) => client.name).map((client) => ({
    ...client,
    lineCount: linesByClient(fleet).get(client.clientId)?.length ?? 0,
  })),
);

export const clientRoutes = [
  route(contracts.listClients, async (input) => {
    const clients = clientsByName(await loadFleet());
    const { externalId } = input;
    const wanted =
      externalId === undefined
        ? clients
        : clients.filter((client) => externalId && client.externalId === externalId);
    const matching = filterBySearch(wanted, input.search, (client) => [
      client.name,
      client.contactEmail,
      client.contactPhone,
      client.externalId ?? null,
    ]);
    const assignedLines = clients.reduce((sum, client) => sum + client.lineCount, 0);
    return { ...pageOf(matching, input), assignedLines };
  }),

  route(contracts.listOwnClients, async (_, caller) => {
    const clients = clientsByName(await loadFleet());
    return { items: clients.filter((client) => caller.clientIds?.includes(client.clientId)) };
  }),

  clientRoute(contracts.getClient, async (client, { clientId }) => {
    const [users, fleet] = await Promise.all([usersOf(clientId), loadFleet()]);
    return { ...client, users, lineCount: linesByClient(fleet).get(clientId)?.length ?? 0 };
  }),

  route(contracts.createClient, async (input, caller) => {
    await checkNameIsFree(input.name);
    const client = await addClient(input, caller);
    await announce(['clients']);
    return client;
  }),

  route(contracts.updateClient, async ({ clientId, shown, ...given }, caller) => {
    const edited = await retryingStaleWrites(async () => {
      const stored = await requireClient(clientId);
      if (stored.isDeleting) throw conflict('This client is being deleted');
      const { name, contactEmail, contactPhone, notes, externalId } = stored;
      const isIdEdited =
        given.externalId !== undefined && (!shown || given.externalId !== (shown.externalId ?? ''));
      const details = {
        ...mergeEdit(stored, given, shown),
        externalId: isIdEdited ? given.externalId : externalId,
      };
      if (details.name !== name) {
        details.name = tidyName(details.name);
        await checkNameIsFree(details.name, clientId);
      }
      const client = { ...stored, ...details };
      const audit = auditWrite({
        actor: actorOf(caller),
        action: 'client.updated',
        subject: { type: 'client', id: clientId },
        before: { name, contactEmail, contactPhone, notes, externalId },
        after: details,
      });
      await commit([...editedClientWrites(stored, client), audit]);
      return client;
    });
    await announce(['clients'], { clientIds: [clientId] });
    return edited;
  }),

  route(contracts.deleteClient, ({ clientId }, caller) => deleteClient(clientId, actorOf(caller))),

  clientRoute(contracts.listAssignableUsers, async ({ clientId }, page) => {
    const [all, assigned] = await Promise.all([listClientRoleUsers(), usersOf(clientId)]);
    const assignedIds = new Set(assigned.map((user) => user.userId));
    const users = all.filter((user) => !assignedIds.has(user.userId));
    return pageOf(
      filterBySearch(users, page.search, (user) => [user.email, user.fullName]),
      page,
    );
  }),

  clientRoute(contracts.assignUser, async (client, { userId, level }, caller) => {
    checkMayGive(caller, level, client.clientId);
    await assignUser(userId, client, level, actorOf(caller));
    await announce(['users', 'clients', 'lines'], {
      clientIds: [client.clientId],
      userIds: [userId],
    });
    return {};
  }),
];

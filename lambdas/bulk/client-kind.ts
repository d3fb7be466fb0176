import { conflict } from '#shared/api/errors';
import { bulkCommands } from '#shared/bulk/commands';
import { assignLines, type Client } from '#shared/clients/contracts';
import { routersToReconfigure } from '../assignments/assignment-dates';
import { assignLine, unassignLine } from '../assignments/assignments';
import { actorOf } from '../audit/audit-log';
import { requireClient } from '../clients/client-store';
import { requireLine } from '../lines/line-access';
import { loadFleet } from '../lines/read-model';
import { defineBulkKind } from './bulk-kind';
import { CHANGED_HANDS } from './line-order';

/** Checked before a line is taken from its client, or it would be left with none. */
async function findTaker(clientId: string | null): Promise<Client | null> {
  const client = clientId === null ? null : await requireClient(clientId);
  if (client?.isDeleting) throw conflict('This client is being deleted');
  return client;
}

export const clientKind = defineBulkKind({
  command: bulkCommands.setClient,
  topics: assignLines.topics,

  async plan({ clientId }) {
    const [taker, { clients }] = await Promise.all([findTaker(clientId), loadFleet()]);
    return {
      title: taker ? `Move lines to ${taker.name}` : 'Unassign lines',
      effectsOf(line) {
        if (line.clientId === clientId) return [{ skipReason: 'Already as asked' }];
        const holder = clients.get(line.clientId ?? '')?.name;
        if (!taker) return [{ text: `Taken from ${holder}` }];
        return [
          { text: holder ? `Moves from ${holder} to ${taker.name}` : `Goes to ${taker.name}` },
        ];
      },
    };
  },

  async run({ clientId }, item, principal, { isRepeat }) {
    const { serviceLineNumber } = item;
    const actor = actorOf(principal);
    const taker = await findTaker(clientId);
    let line = await requireLine(principal, serviceLineNumber);
    if (line.clientId === clientId && !isRepeat) {
      return { status: 'skipped', message: 'Already as asked' };
    }
    // A line without a client may be one that an earlier attempt left halfway.
    if (line.clientId !== null && line.clientId !== clientId) {
      if (line.clientId !== item.clientId) throw conflict(CHANGED_HANDS);
      await unassignLine(serviceLineNumber, await requireClient(line.clientId), actor);
    }
    if (!taker) return { status: 'succeeded', clientId: item.clientId };
    if (line.clientId !== clientId) line = await assignLine(serviceLineNumber, taker, actor);
    const routerIds = routersToReconfigure(line);
    return {
      status: 'succeeded',
      clientId,
      formerClientId: item.clientId,
      message: routerIds.length > 0 ? 'Its last client may know its WiFi password' : undefined,
      detail: { routersToReconfigure: routerIds },
    };
  },
});

import * as z from 'zod';
import { conflict } from '#shared/api/errors';
import { deleteClientCommand } from '#shared/batches/commands';
import * as contracts from '#shared/clients/contracts';
import { unassignLine } from '../assignments/assignments';
import { actorOf } from '../audit/audit-log';
import { defineBatchKind } from '../batches/batch-kind';
import { findClient } from '../clients/client-store';
import { beginDeletion, deleteClient, DELETION_NOTES, linesHeldBy } from './delete-client';

/** The last item, after the client's lines. */
const THE_CLIENT = null;

export const deleteClientBatch = defineBatchKind({
  command: deleteClientCommand,
  item: z.string().nullable(),
  permission: 'clients:manage',
  topics: contracts.deleteClient.topics,
  mustFinish: true,
  labelOf: (serviceLineNumber) => serviceLineNumber ?? 'The client and its users',

  async plan({ clientId }, _targets, principal) {
    const client = await beginDeletion(clientId, actorOf(principal));
    const numbers = (await linesHeldBy(clientId)).map((line) => line.serviceLineNumber);
    return { title: `Delete ${client.name}`, items: [...numbers, THE_CLIENT] };
  },

  async prepare({ clientId }, principal) {
    const actor = actorOf(principal);
    const client = await findClient(clientId);
    return async (item, { isRepeat }) => {
      const alreadyDone = { status: isRepeat ? 'succeeded' : 'skipped' } as const;
      if (!client) return alreadyDone;
      if (item === THE_CLIENT) {
        const { isDone } = await deleteClient(clientId, actor);
        if (!isDone) throw conflict('Some of its lines could not be unassigned');
        return { status: 'succeeded' };
      }
      const hadLine = await unassignLine(item, client, actor, { notes: DELETION_NOTES });
      return hadLine ? { status: 'succeeded', clientId } : alreadyDone;
    };
  },
});

import * as z from 'zod';
import { assignLinesCommand } from '#shared/batches/commands';
import { assignLines } from '#shared/clients/contracts';
import { actorOf } from '../audit/audit-log';
import { defineBatchKind, namedLines } from '../batches/batch-kind';
import { requireClient } from '../clients/client-store';
import { requireLine } from '../lines/line-access';
import { pastTime, routersToReconfigure } from './assignment-dates';
import { assignLine } from './assignments';

export const assignBatch = defineBatchKind({
  command: assignLinesCommand,
  item: z.string(),
  permission: 'clients:manage',
  topics: assignLines.topics,
  labelOf: (serviceLineNumber) => serviceLineNumber,

  async plan({ clientId, effectiveAt }, targets) {
    const client = await requireClient(clientId);
    pastTime('effectiveAt', effectiveAt, Date.now());
    return { title: `Assign lines to ${client.name}`, items: namedLines(targets) };
  },

  async prepare({ clientId, effectiveAt }, principal) {
    const client = await requireClient(clientId);
    return async (serviceLineNumber, { isRepeat }) => {
      let line = await requireLine(principal, serviceLineNumber);
      if (line.clientId !== clientId) {
        line = await assignLine(serviceLineNumber, client, actorOf(principal), effectiveAt);
      } else if (!isRepeat) {
        return { status: 'skipped', message: 'This client already has this line' };
      }
      const routerIds = routersToReconfigure(line);
      return {
        status: 'succeeded',
        clientId,
        message: routerIds.length > 0 ? 'Its last client may know its WiFi password' : undefined,
        detail: { routersToReconfigure: routerIds },
      };
    };
  },
});

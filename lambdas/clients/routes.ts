import { randomUUID } from 'node:crypto';
import { ApiError, notFound } from '#shared/api/errors';
import { pageOf, sortBy } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import * as contracts from '#shared/clients/contracts';
import { toIso } from '#shared/time/durations';
import { actorOf, auditWrite } from '../audit/audit-log';
import { loadFleet } from '../fleet/read-model';
import { foldPendingChanges } from '../fleet/read-model-store';
import { commit } from '../platform/dynamo';
import { announce } from '../platform/events';
import { route } from '../platform/route';
import { assignLine } from './assignments';
import { findClient, newClientWrites } from './client-store';

export const clientRoutes = [
  route(contracts.listClients, async (input) => {
    const clients = [...(await loadFleet()).clients.values()];
    const matching = filterBySearch(clients, input.search, (client) => [
      client.name,
      client.contactEmail,
      client.contactPhone,
    ]);
    return pageOf(
      sortBy(matching, (client) => client.name),
      input,
    );
  }),

  route(contracts.createClient, async (input, caller) => {
    const clientId = randomUUID();
    const client = { ...input, clientId, createdAt: toIso(Date.now()), createdBy: caller.userId };
    const audit = auditWrite({
      actor: actorOf(caller),
      action: 'client.created',
      subject: { type: 'client', id: clientId },
      after: input,
    });
    await commit([...newClientWrites(client), audit]);
    await announce(['clients']);
    return client;
  }),

  route(contracts.assignLines, async ({ clientId, serviceLineNumbers, effectiveAt }, caller) => {
    const client = await findClient(clientId);
    if (!client) throw notFound('Client');
    const results = [];
    // One at a time: transactions that check the same client would cancel each other.
    for (const serviceLineNumber of new Set(serviceLineNumbers)) {
      try {
        await assignLine(serviceLineNumber, client, actorOf(caller), effectiveAt);
        results.push({ serviceLineNumber, error: null });
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        results.push({ serviceLineNumber, error: error.message });
      }
    }
    if (results.length > 1) await foldPendingChanges();
    await announce(['lines', 'clients', 'history'], { clientIds: [clientId] });
    return { results };
  }),
];

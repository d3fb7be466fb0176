import { ApiError, conflict } from '#shared/api/errors';
import * as contracts from '#shared/clients/contracts';
import { actorOf } from '../audit/audit-log';
import { clientRoute } from '../clients/client-route';
import { lineRoute } from '../lines/line-route';
import { clientNameIn, loadFleet } from '../lines/read-model';
import { foldPendingChanges } from '../lines/read-model-store';
import { announce } from '../platform/events';
import { route } from '../platform/route';
import { routersToReconfigure } from './assignment-dates';
import { assignLine, correctAssignment, unassignLine, voidAssignment } from './assignments';

function announceTo(clientId: string | null): Promise<void> {
  return announce(['lines', 'clients', 'history'], { clientIds: [clientId] });
}

export const assignmentRoutes = [
  clientRoute(
    contracts.assignLines,
    async (client, { clientId, serviceLineNumbers, effectiveAt }, caller) => {
      const results = [];
      // One at a time: transactions that check the same client would cancel each other.
      for (const serviceLineNumber of new Set(serviceLineNumbers)) {
        try {
          const line = await assignLine(serviceLineNumber, client, actorOf(caller), effectiveAt);
          results.push({
            serviceLineNumber,
            error: null,
            routersToReconfigure: routersToReconfigure(line),
          });
        } catch (error) {
          if (!(error instanceof ApiError)) throw error;
          results.push({ serviceLineNumber, error: error.message, routersToReconfigure: [] });
        }
      }
      if (results.length > 1) await foldPendingChanges();
      if (results.some((result) => !result.error)) await announceTo(clientId);
      return { results };
    },
  ),

  clientRoute(
    contracts.unassignLine,
    async (client, { clientId, serviceLineNumber, effectiveAt }, caller) => {
      if (!(await unassignLine(serviceLineNumber, client, actorOf(caller), { effectiveAt }))) {
        throw conflict('This service line is not assigned to this client');
      }
      await announceTo(clientId);
      return {};
    },
  ),

  lineRoute(contracts.listAssignments, async ({ assignments }) => {
    const fleet = await loadFleet();
    const items = [];
    // One at a time, so that a deleted client with several periods is looked up once.
    for (const assignment of assignments.toReversed()) {
      items.push({ ...assignment, clientName: await clientNameIn(fleet, assignment.clientId) });
    }
    return { items };
  }),

  route(contracts.correctAssignment, async (input, caller) => {
    await announceTo((await correctAssignment(input, actorOf(caller))).clientId);
    return {};
  }),

  route(contracts.voidAssignment, async (input, caller) => {
    await announceTo(await voidAssignment(input, actorOf(caller)));
    return {};
  }),
];

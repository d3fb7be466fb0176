import type { Principal } from '#shared/access/principal';
import { ApiError, conflict, invalidField, notFound } from '#shared/api/errors';
import { clientInputSchema, type Client } from '#shared/clients/contracts';
import { comparableName } from '#shared/clients/names';
import { normaliseLineNumber } from '#shared/fleet/ids';
import { importClients, type ImportRow, type RowResult } from '#shared/imports/contracts';
import { actorOf } from '../audit/audit-log';
import { addClient } from '../clients/add-client';
import { checkPeriod, pastTime, routersToReconfigure } from '../assignments/assignment-dates';
import { assignLine } from '../assignments/assignments';
import { loadFleet, type Fleet } from '../lines/read-model';
import { foldPendingChanges } from '../lines/read-model-store';
import { announce } from '../platform/events';
import { route } from '../platform/route';

/** What a row asks for, checked as far as it can be without writing. */
function planRow(row: ImportRow, fleet: Fleet, clientsByName: Map<string, Client>) {
  const details = clientInputSchema.safeParse(row);
  if (!details.success)
    throw invalidField('row', details.error.issues[0]?.message ?? 'Invalid row');
  const client = clientsByName.get(comparableName(details.data.name));
  const number = normaliseLineNumber(row.serviceLineNumber);
  const line = fleet.linesByNumber.get(number);
  if (number && !line) throw notFound('Service line');
  if (!line || (client && line.clientId === client.clientId))
    return { details: details.data, client };
  if (line.clientId) throw conflict('This service line is already assigned to a client');

  const effectiveAt = row.effectiveDate ? `${row.effectiveDate}T00:00:00Z` : undefined;
  if (effectiveAt && Number.isNaN(Date.parse(effectiveAt))) {
    throw invalidField('effectiveDate', 'Write the effective date as YYYY-MM-DD');
  }
  const from = pastTime('effectiveDate', effectiveAt, Date.now());
  const period = { assignmentId: '', clientId: '', from, to: null };
  checkPeriod(
    period,
    { previous: line.assignments.at(-1) },
    { from: 'effectiveDate', to: 'effectiveDate' },
  );
  const routerIds = routersToReconfigure({
    ...line,
    clientId: client?.clientId ?? null,
    assignments: [...line.assignments, period],
  });
  return { details: details.data, client, assignment: { number, effectiveAt, routerIds } };
}

async function importRows(rows: ImportRow[], dryRun: boolean, caller: Principal) {
  const fleet = await loadFleet();
  const clientsByName = new Map(
    [...fleet.clients.values()].map((each) => [comparableName(each.name), each]),
  );
  const results: RowResult[] = [];
  const changedClients: string[] = [];

  for (const row of rows) {
    const result: RowResult = {
      createsClient: false,
      assignsLine: false,
      routersToReconfigure: [],
      error: null,
    };
    results.push(result);
    try {
      const { details, client: known, assignment } = planRow(row, fleet, clientsByName);
      if (!dryRun) {
        const client = known ?? (await addClient(details, caller));
        clientsByName.set(comparableName(client.name), client);
        changedClients.push(client.clientId);
        result.createsClient = !known;
        if (assignment)
          await assignLine(assignment.number, client, actorOf(caller), assignment.effectiveAt);
      }
      Object.assign(result, {
        createsClient: !known,
        assignsLine: assignment !== undefined,
        routersToReconfigure: assignment?.routerIds ?? [],
      });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      result.error = error.message;
    }
  }
  return { results, changedClients };
}

export const importRoutes = [
  route(importClients, async ({ rows, dryRun }, caller) => {
    const { results, changedClients } = await importRows(rows, dryRun, caller);
    if (changedClients.length > 0) {
      await foldPendingChanges();
      await announce(['clients', 'lines', 'history'], { clientIds: changedClients });
    }
    return { results };
  }),
];

import type { Principal } from '#shared/access/principal';
import { ApiError, conflict, invalidField, notFound } from '#shared/api/errors';
import { clientInputSchema, type Client } from '#shared/clients/contracts';
import { comparableName } from '#shared/clients/names';
import { normaliseLineNumber } from '#shared/fleet/ids';
import type { ImportRow, RowResult } from '#shared/imports/contracts';
import { actorOf } from '../audit/audit-log';
import { addClient } from '../clients/add-client';
import { checkPeriod, pastTime, routersToReconfigure } from '../assignments/assignment-dates';
import { assignLine } from '../assignments/assignments';
import { loadFleet, type Fleet } from '../lines/read-model';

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

/** Loads the fleet once, and gives the function that imports a row. A row is safe to repeat. */
export async function rowImporter(caller: Principal, { dryRun }: { dryRun: boolean }) {
  const fleet = await loadFleet();
  const clientsByName = new Map(
    [...fleet.clients.values()].map((each) => [comparableName(each.name), each]),
  );

  return async (row: ImportRow): Promise<RowResult & { clientId?: string }> => {
    let createsClient = false;
    let clientId: string | undefined;
    try {
      const { details, client: known, assignment } = planRow(row, fleet, clientsByName);
      const client = dryRun ? null : (known ?? (await addClient(details, caller)));
      createsClient = !known;
      if (client) {
        clientId = client.clientId;
        clientsByName.set(comparableName(client.name), client);
      }
      if (client && assignment) {
        await assignLine(assignment.number, client, actorOf(caller), assignment.effectiveAt);
      }
      const routersToReconfigure = assignment?.routerIds ?? [];
      const assignsLine = assignment !== undefined;
      return { clientId, createsClient, assignsLine, routersToReconfigure, error: null };
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const { message } = error;
      return {
        clientId,
        createsClient,
        assignsLine: false,
        routersToReconfigure: [],
        error: message,
      };
    }
  };
}

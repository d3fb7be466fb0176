import * as z from 'zod';
import type { Principal } from '#shared/access/principal';
import { ApiError, conflict, invalidField } from '#shared/api/errors';
import { clientInputSchema, type Client } from '#shared/clients/contracts';
import { comparableName } from '#shared/clients/names';
import { changeTags, NO_DETAILS, splitTags } from '#shared/fleet/line-details';
import { cleanContacts } from '#shared/imports/clean-contacts';
import { CLIENT_DETAILS, type ImportRow, type RowResult } from '#shared/imports/contracts';
import { actorOf } from '../audit/audit-log';
import { addClient } from '../clients/add-client';
import {
  afterLastChange,
  checkPeriod,
  pastTime,
  routersToReconfigure,
} from '../assignments/assignment-dates';
import { assignLine } from '../assignments/assignments';
import { detailsOf, editedDetails, setLineDetails } from '../lines/line-details';
import { loadFleet, type Fleet } from '../lines/read-model';
import { lineOfRow } from './row-line';
import { rowPricer } from './row-price';

const timeSchema = z.union([
  z.iso.date().transform((day) => `${day}T00:00:00Z`),
  z.iso.datetime({ offset: true }),
]);

function effectiveTime({ effectiveDate }: ImportRow): string | undefined {
  if (!effectiveDate) return undefined;
  const time = timeSchema.safeParse(effectiveDate);
  if (!time.success) throw invalidField('effectiveDate', 'Write the effective date as YYYY-MM-DD');
  return time.data;
}

/** Release 0.1.0 let names differ by spacing alone, so one name can match several clients. */
function clientNamed(name: string, clientsByName: Map<string, Client[]>): Client | undefined {
  const matches = clientsByName.get(comparableName(name)) ?? [];
  if (matches.length <= 1) return matches[0];
  const exact = matches.find((client) => client.name === name.trim());
  if (!exact) throw conflict('Several clients have this name but for its spacing. Rename one');
  return exact;
}

function unusedDetails(row: ImportRow, client: Client): string[] {
  return CLIENT_DETAILS.filter(
    ({ field }) => row[field] && row[field] !== client[field].trim(),
  ).map(({ label }) => `${label} is not used: the client exists, and keeps its details.`);
}

/** What a row asks for, checked as far as it can be without writing. */
function planRow(row: ImportRow, fleet: Fleet, clientsByName: Map<string, Client[]>) {
  const details = clientInputSchema.safeParse(row);
  if (!details.success)
    throw invalidField('row', details.error.issues[0]?.message ?? 'Invalid row');
  const client = clientNamed(row.name, clientsByName);
  const line = lineOfRow(row, fleet);
  if (!line || (client && line.clientId === client.clientId))
    return { details: details.data, client };
  if (line.clientId) throw conflict('This service line is already assigned to a client');

  const effectiveAt = effectiveTime(row);
  const asked = pastTime('effectiveDate', effectiveAt, Date.now());
  const from = afterLastChange(asked, line.assignments.at(-1)?.to);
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
  return {
    details: details.data,
    client,
    assignment: { number: line.serviceLineNumber, effectiveAt, routerIds },
  };
}

/** The tags that the row's line lacks, if any. Throws if they would break a limit. */
function planTags(row: ImportRow, fleet: Fleet) {
  const line = lineOfRow(row, fleet);
  if (!line || !row.tags) return null;
  const add = splitTags(row.tags);
  const before = line.clientId ? detailsOf(line) : NO_DETAILS;
  const { tags } = editedDetails(before, { tags: changeTags(before.tags, { add }) });
  return tags.length > before.tags.length ? { number: line.serviceLineNumber, add } : null;
}

/** Loads the fleet once, and gives the function that imports a row. A row is safe to repeat. */
export async function rowImporter(caller: Principal, { dryRun }: { dryRun: boolean }) {
  const fleet = await loadFleet();
  const clientsByName = new Map<string, Client[]>();
  const remember = (client: Client) => {
    const name = comparableName(client.name);
    clientsByName.set(name, [...(clientsByName.get(name) ?? []), client]);
  };
  fleet.clients.forEach(remember);
  const planPrice = rowPricer(caller);

  return async (given: ImportRow): Promise<RowResult> => {
    const { row, warnings } = cleanContacts(given);
    let createsClient = false;
    let clientId: string | undefined;
    try {
      const { details, client: known, assignment } = planRow(row, fleet, clientsByName);
      const tagging = planTags(row, fleet);
      const setPrice = await planPrice(row, lineOfRow(row, fleet), warnings);
      const client = dryRun ? null : (known ?? (await addClient(details, caller)));
      createsClient = !known;
      clientId = client?.clientId;
      if (known) warnings.push(...unusedDetails(row, known));
      else if (client) remember(client);
      if (client && assignment) {
        await assignLine(assignment.number, client, actorOf(caller), assignment.effectiveAt);
      }
      if (client && tagging) {
        await setLineDetails(tagging.number, actorOf(caller), ({ tags }) => ({
          tags: changeTags(tags, tagging),
        }));
      }
      const setsPrice = setPrice !== null && (!client || (await setPrice(client.clientId)));
      const routersToReconfigure = assignment?.routerIds ?? [];
      const assignsLine = assignment !== undefined;
      return {
        clientId,
        createsClient,
        assignsLine,
        ...(tagging && { addsTags: true }),
        ...(setsPrice && { setsPrice }),
        routersToReconfigure,
        warnings,
        error: null,
      };
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const { message } = error;
      return {
        clientId,
        createsClient,
        assignsLine: false,
        routersToReconfigure: [],
        warnings,
        error: message,
      };
    }
  };
}

import pMap from 'p-map';
import type { AuditAction } from '#shared/audit/actions';
import type { Client } from '#shared/clients/contracts';
import { auditWrite, type Actor } from '../audit/audit-log';
import { loadFleet } from '../lines/read-model';
import { foldPendingChanges } from '../lines/read-model-store';
import { commit, retryingStaleWrites, succeeds } from '../platform/dynamo';
import { announce } from '../platform/events';
import { unassignLine } from '../assignments/assignments';
import { beginDeletionWrites, endDeletionWrites, requireClient } from '../clients/client-store';
import { unassignUser, usersWhere } from '../users/client-users';

/** Each line is a transaction, and a request has 29 seconds. */
const LINES_PER_CALL = 100;

export const DELETION_NOTES = 'The client was deleted';

function deletionAudit(
  { clientId, name, contactEmail, contactPhone, notes }: Client,
  actor: Actor,
  action: AuditAction,
) {
  const before = { name, contactEmail, contactPhone, notes };
  return auditWrite({ actor, action, subject: { type: 'client', id: clientId }, before });
}

export function beginDeletion(clientId: string, actor: Actor): Promise<Client> {
  return retryingStaleWrites(async () => {
    const client = await requireClient(clientId);
    if (client.isDeleting) return client;
    const audit = deletionAudit(client, actor, 'client.deletion_started');
    await commit([...beginDeletionWrites(clientId), audit]);
    // Read again: it may have been renamed just before it was closed to edits.
    return requireClient(clientId);
  });
}

export async function linesHeldBy(clientId: string) {
  return (await loadFleet()).lines.filter((line) => line.clientId === clientId);
}

/**
 * Closes the client to new lines and users first, so the lists read after that are complete. It
 * goes last, so a deletion that stops halfway leaves nothing dangling and can be repeated.
 */
export async function deleteClient(clientId: string, actor: Actor) {
  const client = await beginDeletion(clientId, actor);
  const lines = await linesHeldBy(clientId);
  const outcomes = await pMap(
    lines.slice(0, LINES_PER_CALL),
    (line) => unassignLine(line.serviceLineNumber, client, actor, { notes: DELETION_NOTES }),
    { concurrency: 8 },
  );
  if (lines.length > 1) await foldPendingChanges();

  const isDone = lines.length <= LINES_PER_CALL;
  // From the profiles, as the pointers can miss a user whom an earlier release assigned.
  const users = await usersWhere((user) => user.clientIds.includes(clientId));
  const userIds = users.map((user) => user.userId);
  if (isDone) {
    await pMap(userIds, (userId) => unassignUser(userId, client, actor), { concurrency: 8 });
    // A simultaneous deletion may get there first, which is as good.
    await succeeds(
      commit([...endDeletionWrites(client), deletionAudit(client, actor, 'client.deleted')]),
    );
  }
  await announce(['clients', 'lines', 'users', 'history'], { userIds });
  return { isDone, unassignedLines: outcomes.filter(Boolean).length };
}

import { randomUUID } from 'node:crypto';
import { DAY, toIso } from '#shared/time/durations';
import { clientListVersion } from '../../lambdas/clients/client-store';
import { changeLine } from '../../lambdas/lines/line-store';
import { foldPendingChanges } from '../../lambdas/lines/read-model-store';
import { mainTable } from '../../lambdas/platform/tables';
import {
  addMissingRecipientPointers,
  recipientIdOf,
} from '../../lambdas/recipients/recipient-store';
import { addMissingPointers } from '../../lambdas/users/client-user-store';

/** Clients with a user and a recipient each, as release 0.1.0 stores them, and a key each. */
async function addClients({ clientCount }) {
  const createdAt = toIso(Date.now());
  const items = Array.from({ length: clientCount }, (_, number) => {
    const [clientId, userId] = [randomUUID(), randomUUID()];
    const email = `filler${number}@example.com`;
    const client = { clientId, name: `Filler ${number}`, contactEmail: email, createdBy: userId };
    const user = { userId, email, fullName: null, role: 'client', enabled: true, viewOnly: false };
    const address = `desk${number}@example.com`;
    const recipientId = recipientIdOf({ address, clientId });
    const choices = { channel: 'email', kinds: ['offline'], offlineMinutes: 10 };
    const key = { keyId: randomUUID(), secretHash: '', name: 'Filler', scopes: ['read'], clientId };
    const maker = { makerId: userId, makerName: email, isClientsOwn: true };
    const use = { callsPerMinute: 1, expiresAt: null, lastUsedAt: null };
    return [
      {
        pk: 'NOTICE_RECIPIENTS',
        sk: recipientId,
        recipientId,
        address,
        clientId,
        ...choices,
        createdAt,
      },
      { pk: 'API_KEYS', sk: key.keyId, ...key, ...maker, ...use, createdAt },
      { pk: 'CLIENTS', sk: clientId, ...client, contactPhone: '', notes: '', createdAt },
      { pk: 'USERS', sk: userId, ...user, clientIds: [clientId], createdAt },
    ];
  });
  await mainTable.putAll(items.flat());
  await clientListVersion.update({}, 'ADD #version :count', { values: { count: clientCount } });
}

/** A day with each of these clients, one after another. */
async function addPeriods({ serviceLineNumber, periodsOf }) {
  const assignments = periodsOf.map((clientId, count) => {
    const from = Date.now() - (periodsOf.length - count + 1) * DAY;
    return { assignmentId: randomUUID(), clientId, from: toIso(from), to: toIso(from + DAY) };
  });
  await changeLine(serviceLineNumber, (line) => ({ line: { ...line, assignments }, writes: [] }));
  await foldPendingChanges();
}

export function handler(event) {
  if (event.addsPointers) return addMissingPointers().then(addMissingRecipientPointers);
  return event.periodsOf ? addPeriods(event) : addClients(event);
}

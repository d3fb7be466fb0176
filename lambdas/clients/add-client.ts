import { randomUUID } from 'node:crypto';
import type * as z from 'zod';
import { idOf, type Principal } from '#shared/access/principal';
import type { Client, clientInputSchema } from '#shared/clients/contracts';
import { toIso } from '#shared/time/durations';
import { actorOf, auditWrite } from '../audit/audit-log';
import { commit } from '../platform/dynamo';
import { newClientWrites } from './client-store';

export async function addClient(
  details: z.output<typeof clientInputSchema>,
  caller: Principal,
): Promise<Client> {
  const clientId = randomUUID();
  const client = {
    ...details,
    clientId,
    createdAt: toIso(Date.now()),
    createdBy: idOf(caller) ?? caller.name,
  };
  const audit = auditWrite({
    actor: actorOf(caller),
    action: 'client.created',
    subject: { type: 'client', id: clientId },
    after: details,
  });
  await commit([...newClientWrites(client), audit]);
  return client;
}

import { randomUUID } from 'node:crypto';
import type * as z from 'zod';
import { idOf, type Principal } from '#shared/access/principal';
import type { Client, clientInputSchema } from '#shared/clients/contracts';
import { tidyName } from '#shared/clients/names';
import { toIso } from '#shared/time/durations';
import { actorOf, auditWrite } from '../audit/audit-log';
import { commit } from '../platform/dynamo';
import { newClientWrites } from './client-store';

export async function addClient(
  given: z.output<typeof clientInputSchema>,
  caller: Principal,
): Promise<Client> {
  const details = { ...given, name: tidyName(given.name) };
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

import { seesClient, type Principal } from '#shared/access/principal';
import { notFound } from '#shared/api/errors';
import { findClient, findDeletedClient } from '../clients/client-store';

/** A deleted client counts, as it may need a profile for its last invoice. */
export async function requireBilledClient(caller: Principal, clientId: string) {
  const client = (await findClient(clientId)) ?? (await findDeletedClient(clientId));
  if (!client || !seesClient(caller, clientId)) throw notFound('Client');
  return { contactEmail: '', ...client };
}

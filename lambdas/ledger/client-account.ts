import { outOfReach, seesClient, type Principal } from '#shared/access/principal';
import { notFound } from '#shared/api/errors';
import type { Ledger } from '#shared/ledger/ledger';
import { findClient } from '../clients/client-store';
import { findBillingProfile } from '../organisation/billing-profile-store';
import { readLedger } from './ledger-store';

export const DELETED_CLIENT = 'Deleted client';

/** A debt outlives its client, so a deleted client's ledger can still be read, paid and written off. */
export async function openAccount(caller: Principal, clientId: string) {
  if (!seesClient(caller, clientId)) throw outOfReach(caller, clientId, 'Client');
  const [client, ledger] = await Promise.all([findClient(clientId), readLedger(clientId)]);
  if (!client && ledger.entries.length === 0) throw notFound('Client');
  return { clientName: client?.name ?? DELETED_CLIENT, ledger };
}

/** The currency that the client is billed in, and then any that it was billed in before. */
export async function currenciesOf({ clientId, positions }: Ledger): Promise<string[]> {
  const profile = await findBillingProfile(clientId);
  const billedIn = [...(profile ? [profile] : []), ...positions];
  return [...new Set(billedIn.map(({ currency }) => currency))];
}

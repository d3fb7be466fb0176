import pMap from 'p-map';
import {
  idOf,
  may,
  requireUser,
  seesAllClients,
  seesClient,
  type Principal,
} from '#shared/access/principal';
import * as contracts from '#shared/api-keys/contracts';
import { notFound } from '#shared/api/errors';
import { pageOf, sortBy } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import { findClientName } from '../clients/client-store';
import { commit } from '../platform/dynamo';
import { announce } from '../platform/events';
import { route } from '../platform/route';
import { EXISTS } from '../platform/tables';
import { principalOfKey } from './key-principal';
import { apiKeys, hasExpired, keysHeldBy, pointerDeletions, type StoredKey } from './key-store';
import { keyAudit, makeKey } from './make-key';

/** Admins look after every key, other staff their own, and managers those that their client made. */
function looksAfter(caller: Principal, key: StoredKey): boolean {
  if (seesAllClients(caller)) return may(caller, 'users:manage') || key.makerId === idOf(caller);
  return key.isClientsOwn && seesClient(caller, key.clientId);
}

function readKeysFor(caller: Principal): Promise<StoredKey[]> {
  if (may(caller, 'users:manage')) return apiKeys.query({});
  return keysHeldBy(caller.clientIds ?? [requireUser(caller).userId]);
}

async function stateOf(key: StoredKey): Promise<contracts.ApiKey['state']> {
  if (hasExpired(key)) return 'expired';
  return (await principalOfKey(key)) ? 'active' : 'suspended';
}

async function describe(key: StoredKey): Promise<contracts.ApiKey> {
  const clientName = key.clientId && (await findClientName(key.clientId));
  return { ...key, clientName, state: await stateOf(key) };
}

function announceChange({ isClientsOwn, clientId }: StoredKey): Promise<void> {
  return announce(['api-keys'], { clientIds: isClientsOwn ? [clientId] : [] });
}

export const apiKeyRoutes = [
  route(contracts.listApiKeys, async ({ search, ...paging }, caller) => {
    const keys = (await readKeysFor(caller)).filter((key) => looksAfter(caller, key));
    const found = filterBySearch(keys, search, (key) => [key.name, key.makerName, key.keyId]);
    const page = pageOf(
      sortBy(found, (key) => Date.parse(key.createdAt), 'desc'),
      paging,
    );
    return { ...page, items: await pMap(page.items, describe, { concurrency: 8 }) };
  }),

  route(contracts.createApiKey, async (input, caller) => {
    const { key, secret } = await makeKey(input, caller);
    await announceChange(key);
    return { ...(await describe(key)), secret };
  }),

  route(contracts.revokeApiKey, async ({ keyId }, caller) => {
    const key = await apiKeys.get({ keyId });
    if (!key || !looksAfter(caller, key)) throw notFound('API key');
    await commit([
      apiKeys.toDelete({ keyId }, { condition: EXISTS, orElse: notFound('API key') }),
      ...pointerDeletions(key),
      keyAudit('revoked', key, caller),
    ]);
    await announceChange(key);
    return {};
  }),
];

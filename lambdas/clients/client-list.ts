import pMap from 'p-map';
import type { Client } from '#shared/clients/contracts';
import { HOUR } from '#shared/time/durations';
import { Cache } from '../platform/cache';
import {
  changesByPrefix,
  listClients,
  listClientsFrom,
  type ClientListVersion,
} from './client-store';

/** Above this, one query of every client is quicker than a query for each prefix. */
const MAX_PREFIXES = 16;

interface ClientList {
  stored: ClientListVersion;
  clients: Map<string, Client>;
}

/** Null if they do not explain every change: release 0.1.0 counts only the whole list's. */
export function changedPrefixes(before: ClientListVersion, after: ClientListVersion) {
  const known = changesByPrefix(before);
  const changed = [...changesByPrefix(after)]
    .map(([prefix, count]) => ({ prefix, changes: count - (known.get(prefix) ?? 0) }))
    .filter(({ changes }) => changes !== 0);
  const explained = changed.reduce((sum, { changes }) => sum + changes, 0);
  const isComplete = explained > 0 && explained === after.version - before.version;
  return isComplete ? changed.map(({ prefix }) => prefix) : null;
}

async function readClients(stored: ClientListVersion, previous?: ClientList): Promise<Client[]> {
  const prefixes = previous && changedPrefixes(previous.stored, stored);
  if (!prefixes || prefixes.length > MAX_PREFIXES) return listClients();
  const kept = [...previous.clients.values()].filter(
    ({ clientId }) => !prefixes.some((prefix) => clientId.startsWith(prefix)),
  );
  const reread = await pMap(prefixes, listClientsFrom);
  return [...kept, ...reread.flat()].sort((a, b) => (a.clientId < b.clientId ? -1 : 1));
}

const cache = new Cache<ClientList>(HOUR);

/** Every client by id. After a change, a warm function rereads about one in 256 of them. */
export async function clientsAt(stored: ClientListVersion): Promise<Map<string, Client>> {
  const load = async (previous?: ClientList) => {
    const clients = await readClients(stored, previous);
    return { stored, clients: new Map(clients.map((client) => [client.clientId, client])) };
  };
  return (await cache.get('clients', load, stored.version)).clients;
}

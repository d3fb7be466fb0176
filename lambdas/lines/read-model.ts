import pMap from 'p-map';
import type { Client } from '#shared/clients/contracts';
import { listClients } from '../clients/client-store';
import { groupBy } from '../platform/chunks';
import type { Line } from './line';
import { readFleetIndex, readShard, withNewer, type ShardRef } from './read-model-store';

/** Every line and client as of this request. The same object comes back while nothing changes. */
export interface Fleet {
  lines: Line[];
  linesByNumber: Map<string, Line>;
  clients: Map<string, Client>;
}

const shardCache = new Map<string, { version: number; lines: Line[] }>();
let clientCache: { version: number; clients: Map<string, Client> } | undefined;
let fleetCache: { stamp: string; fleet: Fleet } | undefined;

async function shardLines(ref: ShardRef & { version: number }): Promise<Line[]> {
  const name = `${ref.accountNumber}#${ref.shard}`;
  let shard = shardCache.get(name);
  if (!shard || shard.version < ref.version) {
    shard = await readShard(ref);
    shardCache.set(name, shard);
  }
  return shard.lines;
}

async function clientsAt(version: number): Promise<Map<string, Client>> {
  if (clientCache?.version === version) return clientCache.clients;
  const clients = new Map((await listClients()).map((client) => [client.clientId, client]));
  clientCache = { version, clients };
  return clients;
}

/** Strongly consistent, so it may decide access. A warm function pays one small query. */
export async function loadFleet(): Promise<Fleet> {
  const { changes, shards, clientsVersion } = await readFleetIndex();
  const changed = changes.map((line) => [line.serviceLineNumber, line.version]);
  const stamp = JSON.stringify([shards, changed, clientsVersion]);
  if (fleetCache?.stamp === stamp) return fleetCache.fleet;

  const [stored, clients] = await Promise.all([
    pMap(shards, shardLines, { concurrency: 8 }),
    clientsAt(clientsVersion),
  ]);
  const linesByNumber = withNewer(stored.flat(), changes);
  const fleet = { lines: [...linesByNumber.values()], linesByNumber, clients };
  fleetCache = { stamp, fleet };
  return fleet;
}

/** Computes something once per state of the fleet. */
export function perFleet<Value>(compute: (fleet: Fleet) => Value): (fleet: Fleet) => Value {
  const values = new WeakMap<Fleet, Value>();
  return (fleet) => {
    const value = values.get(fleet) ?? compute(fleet);
    values.set(fleet, value);
    return value;
  };
}

const linesByAccount = perFleet(({ lines }) => groupBy(lines, (line) => line.accountNumber));

export function linesOfAccount(fleet: Fleet, accountNumber: string): Line[] {
  return linesByAccount(fleet).get(accountNumber) ?? [];
}

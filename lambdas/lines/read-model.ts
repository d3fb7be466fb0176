import pMap from 'p-map';
import type { Client } from '#shared/clients/contracts';
import { HOUR } from '#shared/time/durations';
import { clientsAt } from '../clients/client-list';
import { findClientName } from '../clients/client-store';
import { Cache } from '../platform/cache';
import { groupBy } from '../platform/chunks';
import type { Line } from './line';
import { readFleetIndex, readShard, withNewer, type ShardRef } from './read-model-store';

/** Every line and client as of this request. The same object comes back while nothing changes. */
export interface Fleet {
  lines: Line[];
  linesByNumber: Map<string, Line>;
  clients: Map<string, Client>;
}

const shardCache = new Cache<Line[]>(HOUR);
const fleetCache = new Cache<Fleet>(HOUR);

function shardLines(ref: ShardRef & { version: number }): Promise<Line[]> {
  return shardCache.get(`${ref.accountNumber}#${ref.shard}`, () => readShard(ref), ref.version);
}

/** Strongly consistent, so it may decide access. A warm function pays one small query. */
export async function loadFleet(): Promise<Fleet> {
  const { changes, shards, clientsVersion } = await readFleetIndex();
  const load = async (): Promise<Fleet> => {
    const [stored, clients] = await Promise.all([
      pMap(shards, shardLines, { concurrency: 8 }),
      clientsAt(clientsVersion),
    ]);
    const linesByNumber = withNewer(stored.flat(), changes);
    return { lines: [...linesByNumber.values()], linesByNumber, clients };
  };
  const changed = changes.map((line) => [line.serviceLineNumber, line.version]);
  return fleetCache.get('fleet', load, JSON.stringify([shards, changed, clientsVersion.version]));
}

const deletedNames = new Cache<string>(HOUR);

/** Also of a deleted client, whose name is read once. */
export async function clientNameIn({ clients }: Fleet, clientId: string): Promise<string> {
  return clients.get(clientId)?.name ?? deletedNames.get(clientId, () => findClientName(clientId));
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

import pMap from 'p-map';
import { invoicesOf, type Ledger } from '#shared/ledger/ledger';
import { isOpen, isOverdue, type Standing } from '#shared/ledger/standing';
import { HOUR } from '#shared/time/durations';
import { Cache } from '../platform/cache';
import { readShard, readShardVersions } from './ledger-store';

export type ClientInvoice = Standing & { clientId: string };

const shardCache = new Cache<Ledger[]>(HOUR);
const allCache = new Cache<Map<string, Ledger>>(HOUR);

/**
 * Every ledger by client id, strongly consistent. A warm function pays one small query, and gets
 * the same objects back while nothing changes.
 */
export async function loadLedgers(): Promise<Map<string, Ledger>> {
  const versions = await readShardVersions();
  const load = async () => {
    const shards = await pMap(
      versions,
      ({ shard, version }) => shardCache.get(shard, () => readShard(shard), version),
      { concurrency: 8 },
    );
    return new Map(shards.flat().map((ledger) => [ledger.clientId, ledger]));
  };
  return allCache.get('all', load, JSON.stringify(versions));
}

/** Computes something once per state of a client's ledger. */
export function perLedger<Value>(compute: (ledger: Ledger) => Value): (ledger: Ledger) => Value {
  const values = new WeakMap<Ledger, Value>();
  return (ledger) => {
    const value = values.get(ledger) ?? compute(ledger);
    values.set(ledger, value);
    return value;
  };
}

const openInvoicesOf = perLedger((ledger) =>
  invoicesOf(ledger)
    .filter(isOpen)
    .map((invoice) => ({ ...invoice, clientId: ledger.clientId })),
);

export async function listOpenInvoices(): Promise<ClientInvoice[]> {
  return [...(await loadLedgers()).values()].flatMap(openInvoicesOf);
}

export async function listOverdueInvoices(today: string): Promise<ClientInvoice[]> {
  return (await listOpenInvoices()).filter((invoice) => isOverdue(invoice, today));
}

import { seesAllClients, type Principal } from '#shared/access/principal';
import type { FleetHealth } from '#shared/fleet/contracts';
import { collectionProblem } from '#shared/fleet/status';
import { toIso } from '#shared/time/durations';
import { listAccounts } from '../accounts/account-store';
import { listJobs } from '../jobs/job-store';
import { readStatusVector } from '../telemetry/status-store';
import { loadFleet } from '../lines/read-model';
import { entriesFor } from './line-search';

/** The accounts whose trouble concerns the caller. */
async function accountsOf(caller: Principal) {
  const accounts = await listAccounts();
  if (seesAllClients(caller)) return { connected: accounts.length > 0, accounts };
  const own = entriesFor(caller, await loadFleet());
  const numbers = new Set(own.map(({ line }) => line.accountNumber));
  return {
    connected: accounts.length > 0,
    accounts: accounts.filter((account) => numbers.has(account.accountNumber)),
  };
}

function oldest(times: (string | null)[]): string | null {
  return times.filter((time) => time !== null).sort()[0] ?? null;
}

export async function fleetHealth(caller: Principal): Promise<FleetHealth> {
  const { connected, accounts } = await accountsOf(caller);
  const numbers = accounts.map((account) => account.accountNumber);
  const vectors = await Promise.all(numbers.map((number) => readStatusVector(number)));
  const syncs = (await listJobs('fleet-sync')).filter((job) => numbers.includes(job.accountNumber));
  const problemOf = (vector: (typeof vectors)[number]) => collectionProblem(vector, Date.now());
  const suspensions = accounts
    .filter((account) => account.suspensions.length > 0)
    .map(({ accountNumber, suspensions: reasons }) => ({ accountNumber, reasons }));

  return {
    connected,
    stale: syncs.some((job) => job.error) || vectors.some((each) => each && problemOf(each)),
    syncedAt: oldest(accounts.map((account) => account.syncedAt)),
    readThrough: oldest(vectors.map((vector) => vector && toIso(vector.readThrough))),
    collectionProblem: vectors.map(problemOf).find((problem) => problem !== null) ?? null,
    syncs: seesAllClients(caller) ? syncs : [],
    suspensions: seesAllClients(caller) ? suspensions : [],
  };
}

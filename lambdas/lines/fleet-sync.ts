import { normaliseDeviceId } from '#shared/fleet/ids';
import { MINUTE } from '#shared/time/durations';
import { listAccounts, saveSyncedAccount } from '../accounts/account-store';
import { describeAccount } from '../accounts/describe-account';
import { systemActor } from '../audit/audit-log';
import type { JobRun } from '../jobs/job-runner';
import type { StoredJob } from '../jobs/job-store';
import { chunks, groupBy } from '../platform/chunks';
import { publishEvent } from '../platform/events';
import { callsPerMinute } from '../starlink/budget';
import { fetchTerminals, type StarlinkTerminal } from '../starlink/fleet-resources';
import { applyObservations } from './apply-observations';
import type { Line } from './line';
import type { Observation } from './merge-line';
import { linesOfAccount, loadFleet } from './read-model';
import { foldPendingChanges } from './read-model-store';
import { PAGE_SIZE, readListings } from './sync-listing';

const LINES_PER_STEP = 256;
const MAX_LOOKUPS = 20;
/** An account can lose its last few kits between two syncs. With more, an empty listing is a fault. */
const MAX_LAST_TERMINALS = 3;

async function linesOf(accountNumber: string): Promise<Line[]> {
  return linesOfAccount(await loadFleet(), accountNumber);
}

/**
 * Starlink's paging has dropped records before. So a stored terminal that the listing lacks is
 * asked for by id, and counts as gone only if the listing was whole and that finds nothing either.
 */
async function locateTerminals(
  run: JobRun,
  stored: Line[],
  listing: { terminals: StarlinkTerminal[]; terminalCount: number | null },
) {
  const byId = (terminal: StarlinkTerminal) =>
    [normaliseDeviceId(terminal.userTerminalId), terminal] as const;
  const found = new Map(listing.terminals.map(byId));
  const missing = stored
    .flatMap((line) => line.terminals.map((terminal) => terminal.terminalId))
    .filter((id) => !found.has(normaliseDeviceId(id)));
  const isPlausible = found.size > 0 || missing.length <= MAX_LAST_TERMINALS;
  const wasWhole = isPlausible && found.size === listing.terminalCount;

  const gone = new Set<string>();
  for (const userTerminalIds of chunks(missing, 50).slice(0, MAX_LOOKUPS)) {
    const answer = await fetchTerminals(run.starlink, { userTerminalIds });
    for (const terminal of answer) found.set(...byId(terminal));
    for (const id of userTerminalIds.map(normaliseDeviceId)) {
      if (wasWhole && !found.has(id)) gone.add(id);
    }
  }
  return { found, gone };
}

async function observeFleet(run: JobRun): Promise<[string, Observation][]> {
  const listing = await readListings(run);
  const stored = await linesOf(run.accountNumber);
  const { found, gone } = await locateTerminals(run, stored, listing);
  const lines = new Map(listing.lines.map((line) => [line.serviceLineNumber, line]));
  const addresses = new Map(listing.addresses.map((each) => [each.addressReferenceId, each]));
  const terminalsByLine = groupBy(found.values(), (terminal) => terminal.serviceLineNumber);

  const numbers = new Set([...lines.keys(), ...stored.map((line) => line.serviceLineNumber)]);
  return [...numbers].map((number) => {
    const line = lines.get(number);
    const observation: Observation = {
      at: listing.startedAt,
      line,
      address: addresses.get(line?.addressReferenceId ?? ''),
      terminals: terminalsByLine.get(number) ?? [],
      hasLeft: (id) =>
        gone.has(id) || (found.has(id) && found.get(id)?.serviceLineNumber !== number),
    };
    return [number, observation];
  });
}

/** Brings the stored fleet up to date with Starlink. Lines are never deleted. */
export async function syncFleet(run: JobRun): Promise<void> {
  const { accountNumber } = run;
  const observations = await observeFleet(run);
  let done = 0;
  for (const step of chunks(observations, LINES_PER_STEP)) {
    await applyObservations(accountNumber, step, systemActor('Starlink sync'));
    await foldPendingChanges();
    done += step.length;
    await run.report({ label: 'Saving service lines', done, total: observations.length });
  }

  const before = (await listAccounts()).find((each) => each.accountNumber === accountNumber);
  await saveSyncedAccount(accountNumber, await describeAccount(run.starlink));
  if (!before?.syncedAt) await publishEvent('account.ready', { accountNumber });
}

/** A large fleet skips scheduled syncs, so that they take at most a tenth of the request budget. */
export async function isFleetSyncDue(lastRun: StoredJob): Promise<boolean> {
  if (lastRun.status === 'failed') return true;
  const calls = 3 * Math.ceil((await linesOf(lastRun.accountNumber)).length / PAGE_SIZE);
  const minutesOfBudget = calls / (callsPerMinute() / 10);
  return Date.now() - Date.parse(lastRun.requestedAt) >= minutesOfBudget * MINUTE;
}

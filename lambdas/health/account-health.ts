import type { Account } from '#shared/accounts/contracts';
import type { AccountHealth } from '#shared/health/contracts';
import { SECOND } from '#shared/time/durations';
import { listAccounts } from '../accounts/account-store';
import { listJobs } from '../jobs/job-store';
import { callsInLastMinute, callsPerMinute } from '../starlink/budget';
import { findReadFailure } from '../telemetry/read-failure';
import { readStatusVector } from '../telemetry/status-store';
import { standingOf } from '../usage/round';
import { findRound, listNotes } from '../usage/round-store';
import { linesInRoundOrder } from '../usage/tracker';

const percent = (part: number, whole: number) => Math.round((100 * part) / whole);

async function measure(account: Account): Promise<Omit<AccountHealth, 'jobs'>> {
  const { accountNumber, name, syncedAt } = account;
  const [lines, vector, round, notes, calls, readFailure] = await Promise.all([
    linesInRoundOrder(accountNumber),
    readStatusVector(accountNumber),
    findRound(accountNumber),
    listNotes(accountNumber),
    callsInLastMinute(accountNumber),
    findReadFailure(accountNumber),
  ]);
  // What has never happened is as late as the account is old, so that it alarms too.
  const ageOf = (time = Date.parse(account.credentialsSavedAt)) =>
    Math.max(0, Math.round((Date.now() - time) / SECOND));
  const batchTimes = [round?.completedAt ?? [], round?.marks.map((mark) => mark.at) ?? []].flat();
  const standings = lines.map((line) =>
    standingOf(round, line.index, notes.get(line.serviceLineNumber)),
  );
  const failing = standings.filter((standing) => standing.failureMessage !== null).length;
  const done = standings.filter((standing) => standing.status !== 'pending').length;
  const hasDevices = lines.some((line) => line.terminals.length > 0);

  return {
    accountNumber,
    name,
    gauges: {
      TelemetryLag: hasDevices ? ageOf(vector?.readThrough || undefined) : null,
      FleetSyncAge: ageOf(syncedAt ? Date.parse(syncedAt) : undefined),
      UsageRoundAge: lines.length > 0 ? ageOf(batchTimes.toSorted((a, b) => a - b).at(-1)) : null,
      UsageRoundFailures: lines.length > 0 ? percent(failing, lines.length) : null,
      BudgetUse: percent(calls, callsPerMinute()),
    },
    readFailure,
    usageRound: round && { number: round.number, done, total: lines.length },
  };
}

export async function measureAccounts(): Promise<AccountHealth[]> {
  const [accounts, jobs] = await Promise.all([listAccounts(), listJobs()]);
  return Promise.all(
    accounts.map(async (account) => ({
      ...(await measure(account)),
      jobs: jobs.filter((job) => job.accountNumber === account.accountNumber),
    })),
  );
}

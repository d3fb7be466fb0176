import type { Principal } from '#shared/access/principal';
import { ApiError, invalidField, notFound } from '#shared/api/errors';
import { pageOf, sortBy } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import type { AuditAction } from '#shared/audit/actions';
import { MINUTE, toIso } from '#shared/time/durations';
import * as contracts from '#shared/usage/contracts';
import { USAGE_JOB } from '#shared/usage/schedule';
import { listAccounts } from '../accounts/account-store';
import { actorOf, auditCommand, auditWrite } from '../audit/audit-log';
import type { Line } from '../lines/line';
import { visibleFrom } from '../lines/line-access';
import { requestJob } from '../jobs/job-queue';
import { lineRoute } from '../lines/line-route';
import { announce } from '../platform/events';
import { route } from '../platform/route';
import { starlinkForUser } from '../starlink/client';
import { withCoolDown } from '../starlink/cool-down';
import { StarlinkError } from '../starlink/errors';
import { visibleCycles } from './cycle-figures';
import { firstRound, nextRound, restartedRound, standingOf, type Round } from './round';
import { changeRound, findNote, findRound } from './round-store';
import { NOT_REPORTED, syncLineUsage } from './sync-lines';
import { listTrackedLines, trackerRowOf, usageProgress, type TrackedLine } from './tracker';
import { readLineUsage } from './usage-store';

async function lastSyncOf(line: Line): Promise<number | null> {
  const [round, note] = await Promise.all([
    findRound(line.accountNumber),
    findNote(line.accountNumber, line.serviceLineNumber),
  ]);
  return standingOf(round, line.index, note).syncedAt;
}

async function usageFor(caller: Principal, line: Line): Promise<contracts.LineUsage> {
  const [usage, lastSync] = await Promise.all([readLineUsage(line), lastSyncOf(line)]);
  if (!usage) return { cycles: [], plan: null };
  const viewpoint = {
    now: Date.now(),
    syncedAt: Math.max(usage.observedAt, lastSync ?? 0),
    hasEnded: !line.active,
  };
  return {
    cycles: visibleCycles(usage.cycles, viewpoint, visibleFrom(caller, line)),
    plan: usage.plan,
  };
}

async function chosenAccount({ accountNumber }: { accountNumber?: string }): Promise<string> {
  const numbers = (await listAccounts()).map((account) => account.accountNumber);
  if (accountNumber) {
    if (!numbers.includes(accountNumber)) throw notFound('Starlink account');
    return accountNumber;
  }
  const [only, another] = numbers;
  if (!only) throw new ApiError(409, 'not_connected', 'Starlink API credentials not found');
  if (another) throw invalidField('accountNumber', 'Account number is required');
  return only;
}

function audited(caller: Principal, action: AuditAction, accountNumber: string) {
  return (before: Round | null, after: Round) =>
    auditWrite({
      actor: actorOf(caller),
      action,
      subject: { type: 'account', id: accountNumber },
      accountNumber,
      before: { round: before?.number ?? null },
      after: { round: after.number },
    });
}

const STATUS_ORDER: contracts.SyncStatus[] = ['failed', 'processing', 'pending', 'synced'];

const SORT_VALUES = {
  serviceLineNumber: () => 0,
  status: ({ standing }) => STATUS_ORDER.indexOf(standing.status),
  lastSyncedAt: ({ standing }) => (standing.syncedAt === null ? null : -standing.syncedAt),
  failureCount: ({ standing }) => -standing.failureCount,
} satisfies Record<string, (tracked: TrackedLine) => number | null>;

/** `afterSync` lets a higher layer act on a line's fresh usage. */
export const usageRoutes = (afterSync: (line: Line) => Promise<void>) => [
  lineRoute(contracts.getLineUsage, (line, _, caller) => usageFor(caller, line)),

  lineRoute(contracts.getLineUsageSync, async (line) => {
    const syncedAt = await lastSyncOf(line);
    return { syncedAt: syncedAt === null ? null : toIso(syncedAt) };
  }),

  lineRoute(contracts.refreshLineUsage, async (line, { serviceLineNumber }, caller) => {
    const { accountNumber } = line;
    const subject = { type: 'line', id: serviceLineNumber };
    const coolDown = {
      name: `usage#${line.serviceLineNumber}`,
      durationMs: MINUTE,
      refusal: "This line's usage was refreshed less than a minute ago. Please try again shortly.",
    };
    await withCoolDown(caller, coolDown, () =>
      auditCommand(
        { actor: actorOf(caller), action: 'usage.synced', subject, accountNumber },
        async () => {
          const isReported = await syncLineUsage(starlinkForUser(accountNumber, caller), line);
          if (!isReported) throw new StarlinkError('unavailable', NOT_REPORTED);
        },
      ),
    );
    await afterSync(line);
    return usageFor(caller, line);
  }),

  route(contracts.getUsageProgress, async (input) => usageProgress(await chosenAccount(input))),

  route(contracts.listUsageTracker, async (input) => {
    const all = await listTrackedLines(await chosenAccount(input));
    const ofStatus = all.filter(
      ({ standing }) => !input.status || standing.status === input.status,
    );
    const found = filterBySearch(ofStatus, input.search, ({ line }) => [
      line.serviceLineNumber,
      line.nickname,
    ]);
    const page = pageOf(sortBy(found, SORT_VALUES[input.sort]), input);
    return { ...page, items: page.items.map(trackerRowOf) };
  }),

  route(contracts.startUsageRound, async (input, caller) => {
    const accountNumber = await chosenAccount(input);
    await changeRound(
      accountNumber,
      (last) => (last?.completedAt === null ? null : nextRound(last, Date.now())),
      audited(caller, 'usage.round_started', accountNumber),
    );
    await requestJob({ kind: USAGE_JOB, accountNumber });
    await announce(['usage']);
    return usageProgress(accountNumber);
  }),

  route(contracts.resetUsageRound, async (input, caller) => {
    const accountNumber = await chosenAccount(input);
    const reset = input.scope === 'system' ? firstRound : restartedRound;
    await changeRound(
      accountNumber,
      (last) => reset(last, Date.now()),
      audited(caller, `usage.${input.scope}_reset`, accountNumber),
    );
    await announce(['usage']);
    return usageProgress(accountNumber);
  }),
];

import { sortBy } from '#shared/api/lists';
import { MINUTE, toIso } from '#shared/time/durations';
import type { TrackerRow, UsageProgress, UsageRound } from '#shared/usage/contracts';
import { USAGE_JOB } from '#shared/usage/schedule';
import type { Line } from '../lines/line';
import { loadFleet, perFleet, type Fleet } from '../lines/read-model';
import { findJob } from '../jobs/job-store';
import { groupBy } from '../platform/chunks';
import { numberSetting, optionalSetting } from '../platform/settings';
import { estimate, standingOf, type Pace, type Round, type Standing } from './round';
import { findRound, listNotes } from './round-store';

export function configuredPace(): Pace {
  return {
    batchSize: numberSetting('USAGE_BATCH_SIZE', 250),
    batchesPerTick: Number(optionalSetting('USAGE_BATCHES_PER_TICK') ?? Infinity),
  };
}

const linesByAccount = perFleet((fleet) =>
  groupBy(
    fleet.lines.toSorted((a, b) => a.index - b.index),
    (line) => line.accountNumber,
  ),
);

/** An account's lines, cancelled ones included, in the order that a round takes them. */
export async function linesInRoundOrder(accountNumber: string): Promise<Line[]> {
  return linesByAccount(await loadFleet()).get(accountNumber) ?? [];
}

const inNumberOrder = perFleet(({ lines }) =>
  groupBy(
    sortBy(lines, (line) => line.serviceLineNumber),
    (line) => line.accountNumber,
  ),
);

export function nextBatch(lines: Line[], round: Round): Line[] {
  return lines.filter((line) => line.index >= round.cursor).slice(0, configuredPace().batchSize);
}

const isoOrNull = (time: number | null) => (time === null ? null : toIso(time));

async function loadTracker(fleet: Fleet, accountNumber: string) {
  const lines = linesByAccount(fleet).get(accountNumber) ?? [];
  const [round, notes, job] = await Promise.all([
    findRound(accountNumber),
    listNotes(accountNumber),
    findJob({ kind: USAGE_JOB, accountNumber }),
  ]);
  const isWorking = job?.status === 'running' && job.leaseUntil > Date.now();
  const inHand = new Set(round && isWorking ? nextBatch(lines, round) : []);
  const standingOfLine = (line: Line): Standing => {
    const standing = standingOf(round, line.index, notes.get(line.serviceLineNumber));
    const isInHand = standing.status === 'pending' && inHand.has(line);
    return isInHand ? { ...standing, status: 'processing' } : standing;
  };
  return { round, lines, job, standingOfLine };
}

export interface TrackedLine {
  line: Line;
  standing: Standing;
}

/** In the order of their numbers. */
export async function listTrackedLines(accountNumber: string): Promise<TrackedLine[]> {
  const fleet = await loadFleet();
  const { standingOfLine } = await loadTracker(fleet, accountNumber);
  const lines = inNumberOrder(fleet).get(accountNumber) ?? [];
  return lines.map((line) => ({ line, standing: standingOfLine(line) }));
}

export function trackerRowOf({ line, standing }: TrackedLine): TrackerRow {
  return {
    serviceLineNumber: line.serviceLineNumber,
    nickname: line.nickname,
    status: standing.status,
    failureCount: standing.failureCount,
    failureMessage: standing.failureMessage,
    lastAttemptAt: isoOrNull(standing.attemptedAt),
    lastSyncedAt: isoOrNull(standing.syncedAt),
  };
}

function describeRound(round: Round, lines: { done: number; left: number }): UsageRound {
  const isActive = round.completedAt === null;
  const expected = isActive ? estimate(round, lines, configuredPace()) : null;
  return {
    number: round.number,
    status: isActive ? 'active' : 'completed',
    startedAt: toIso(round.startedAt),
    completedAt: isoOrNull(round.completedAt),
    linesPerHour: expected?.linesPerHour ?? null,
    estimatedCompletionAt: expected && toIso(expected.completionAt),
    minutesRemaining: expected && Math.ceil((expected.completionAt - Date.now()) / MINUTE),
  };
}

export async function usageProgress(accountNumber: string): Promise<UsageProgress> {
  const { round, lines, job, standingOfLine } = await loadTracker(await loadFleet(), accountNumber);
  const counts = { pending: 0, processing: 0, synced: 0, failed: 0 };
  for (const line of lines) counts[standingOfLine(line).status]++;
  const done = counts.synced + counts.failed;
  return {
    round: round && describeRound(round, { done, left: lines.length - done }),
    total: lines.length,
    counts,
    batchSize: configuredPace().batchSize,
    problem: round?.completedAt === null ? (job?.error ?? null) : null,
  };
}

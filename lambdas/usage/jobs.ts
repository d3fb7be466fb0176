import * as z from 'zod';
import { USAGE_JOB } from '#shared/usage/schedule';
import { listAccounts } from '../accounts/account-store';
import type { JobHandlers, JobRun } from '../jobs/job-runner';
import { announce } from '../platform/events';
import { advanced, isNextRoundDue, nextRound } from './round';
import { changeRound } from './round-store';
import { syncBatch } from './sync-batch';
import { configuredPace, linesInRoundOrder, nextBatch } from './tracker';

/** Lets a higher layer act on an account's fresh usage. */
type AfterRound = (accountNumber: string) => Promise<void>;

/**
 * One tick: opens a round if one is due, and works through its batches. Lines that joined the
 * fleet since a round ended lie past its cursor, so they are synced without waiting for the next.
 */
async function workOnRound(run: JobRun, afterRound: AfterRound): Promise<void> {
  const { accountNumber, starlink } = run;
  const account = (await listAccounts()).find((each) => each.accountNumber === accountNumber);
  if (!account?.syncedAt) return;

  const lines = await linesInRoundOrder(accountNumber);
  let batchesDone = z.int().catch(0).parse(run.checkpoint);
  let round = await changeRound(accountNumber, (last) =>
    isNextRoundDue(last, Date.now()) ? nextRound(last, Date.now()) : null,
  );

  while (round && batchesDone < configuredPace().batchesPerTick) {
    const { passId, cursor } = round;
    const batch = nextBatch(lines, round);
    const last = batch.at(-1);
    if (!last && round.completedAt !== null) return;

    const done = lines.filter((line) => line.index < cursor).length;
    const keepAlive = () =>
      run.report({ label: 'Syncing usage', done, total: lines.length }, batchesDone);
    await keepAlive();
    await syncBatch({ starlink, accountNumber, round, lines: batch, keepAlive });
    batchesDone++;

    round = await changeRound(accountNumber, (stored) => {
      // After a reset the batch's usage stays stored, and its lines wait for their turn again.
      if (stored?.passId !== passId || stored.cursor !== cursor) return null;
      const next = last ? advanced(stored, last.index + 1, Date.now()) : stored;
      return last === lines.at(-1) || !last
        ? { ...next, completedAt: next.completedAt ?? Date.now() }
        : next;
    });
    await announce(['usage'], { clientIds: batch.map((line) => line.clientId) });
    if (last && last === lines.at(-1)) await afterRound(accountNumber);
  }
}

export function usageJobs(afterRound: AfterRound) {
  return {
    [USAGE_JOB]: (run: JobRun) => workOnRound(run, afterRound),
  } satisfies Partial<JobHandlers>;
}

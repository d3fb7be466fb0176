import type { Line } from '../lines/line';
import { announce } from '../platform/events';
import type { StarlinkClient } from '../starlink/client';
import { failedWith, StarlinkError } from '../starlink/errors';
import { fetchUsage } from '../starlink/usage-resources';
import { reportedUsage } from './reported-usage';
import { standingOf, type Note, type Round } from './round';
import { findNote, findRound, saveNotes } from './round-store';
import { saveUsage } from './save-usage';
import { syncPartialPeriods } from './sync-periods';
import { readShard, shardOf } from './usage-store';

export const YEAR_OF_CYCLES = 12;

export const NOT_REPORTED = 'Starlink reported no usage for this line';

/** Fetches and stores lines of one account in one call. Resolves to the failures' reasons, by line. */
export async function syncLines(
  starlink: StarlinkClient,
  accountNumber: string,
  lines: Line[],
  earlierCycles: number,
): Promise<Map<string, string>> {
  const at = Date.now();
  const numbers = lines.map((line) => line.serviceLineNumber);
  const { readable, unreadable } = await fetchUsage(starlink, numbers, earlierCycles);
  const isWholeYear = earlierCycles === YEAR_OF_CYCLES;
  const observations = lines.flatMap((line) => {
    const usage = readable.get(line.serviceLineNumber);
    return usage ? [{ line, at, isWholeYear, ...reportedUsage(usage) }] : [];
  });
  await syncPartialPeriods(starlink, await saveUsage(accountNumber, observations));
  const failed = numbers.filter((number) => !readable.has(number));
  return new Map(failed.map((number) => [number, unreadable.get(number) ?? NOT_REPORTED]));
}

/** The note of an attempt that just ended, with a null `failureMessage` if it succeeded. */
export function noteOf(
  round: Round | null,
  line: Line,
  last: Note | undefined,
  failureMessage: string | null,
): Note {
  const before = standingOf(round, line.index, last);
  const now = Date.now();
  return {
    serviceLineNumber: line.serviceLineNumber,
    passId: round?.passId ?? null,
    seriesId: round?.seriesId ?? null,
    attemptedAt: now,
    syncedAt: failureMessage === null ? now : before.syncedAt,
    failureCount: failureMessage === null ? 0 : before.failureCount + 1,
    failureMessage,
  };
}

async function recordAttempt(line: Line, failureMessage: string | null): Promise<void> {
  const { accountNumber, serviceLineNumber } = line;
  const [round, last] = await Promise.all([
    findRound(accountNumber),
    findNote(accountNumber, serviceLineNumber),
  ]);
  await saveNotes(accountNumber, [noteOf(round, line, last, failureMessage)]);
  await announce(['usage'], { clientIds: [line.clientId] });
}

/**
 * Fetches and stores a year of one line's usage, or throws a `StarlinkError` that says why not.
 * Resolves to false for a line that Starlink has never reported on, as it may be too new.
 */
export async function syncLineUsage(starlink: StarlinkClient, line: Line): Promise<boolean> {
  const { accountNumber, serviceLineNumber } = line;
  const failures = await syncLines(starlink, accountNumber, [line], YEAR_OF_CYCLES).catch(
    async (error: unknown) => {
      if (failedWith(error, 'refused')) await recordAttempt(line, error.message);
      throw error;
    },
  );
  const failure = failures.get(serviceLineNumber) ?? null;
  if (failure === NOT_REPORTED) {
    const { entries } = await readShard(accountNumber, shardOf(line));
    if (!entries.has(serviceLineNumber)) return false;
  }
  await recordAttempt(line, failure);
  if (failure) throw new StarlinkError('unavailable', failure);
  return true;
}

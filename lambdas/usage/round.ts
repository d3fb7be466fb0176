import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { DAY, HOUR, MINUTE } from '#shared/time/durations';
import type { SyncStatus } from '#shared/usage/contracts';
import { USAGE_TICK_MINUTES } from '#shared/usage/schedule';

const TICK = USAGE_TICK_MINUTES * MINUTE;

/** An account's latest round. It goes through the lines in the order of their indexes. */
export const roundSchema = z.object({
  version: z.int(),
  number: z.int(),
  /** New with each round and each reset, so that work begun before then is not counted. */
  passId: z.string(),
  /** New with each reset of the whole system. Notes from before it are ignored. */
  seriesId: z.string(),
  startedAt: z.number(),
  completedAt: z.number().nullable(),
  /** Lines with a lower index are done. */
  cursor: z.int(),
  /** When the lines below each index were last synced: by this round up to the cursor, then by earlier ones. */
  marks: z.array(z.object({ below: z.int(), at: z.number() })),
});
export type Round = z.infer<typeof roundSchema>;

/** Kept only for a line that differs from its batch: it failed, or was synced by itself. */
export const noteSchema = z.object({
  serviceLineNumber: z.string(),
  passId: z.string().nullable(),
  seriesId: z.string().nullable(),
  attemptedAt: z.number(),
  syncedAt: z.number().nullable(),
  failureCount: z.int(),
  failureMessage: z.string().nullable(),
});
export type Note = z.infer<typeof noteSchema>;

export interface Pace {
  batchSize: number;
  /** Infinity where a tick carries on until the round is done. */
  batchesPerTick: number;
}

function opened(last: Round | null, now: number) {
  return {
    version: last?.version ?? 0,
    passId: randomUUID(),
    startedAt: now,
    completedAt: null,
    cursor: 0,
  };
}

export function firstRound(last: Round | null, now: number): Round {
  return { ...opened(last, now), number: 1, seriesId: randomUUID(), marks: [] };
}

export function restartedRound(last: Round | null, now: number): Round {
  return last ? { ...last, ...opened(last, now) } : firstRound(last, now);
}

export function nextRound(last: Round | null, now: number): Round {
  return { ...restartedRound(last, now), number: (last?.number ?? 0) + 1 };
}

/** Hourly, on the nearest tick. Also just after midnight UTC, when new billing cycles begin. */
export function isNextRoundDue(last: Round | null, now: number): boolean {
  if (!last) return true;
  if (last.completedAt === null) return false;
  const isNewDay = Math.floor(now / DAY) > Math.floor(last.startedAt / DAY);
  return isNewDay || now - last.startedAt >= HOUR - TICK / 2;
}

/** The round after the lines below `cursor` were synced at `at`. */
export function advanced(round: Round, cursor: number, at: number): Round {
  const before = round.marks.filter((mark) => mark.below <= round.cursor);
  const after = round.marks.filter((mark) => mark.below > cursor);
  // Batches of one minute share a mark, which keeps the item small whatever the batch size.
  const isSameMinute = Math.floor((before.at(-1)?.at ?? 0) / MINUTE) === Math.floor(at / MINUTE);
  const kept = isSameMinute ? before.slice(0, -1) : before;
  return { ...round, cursor, marks: [...kept, { below: cursor, at }, ...after] };
}

export interface Standing {
  status: SyncStatus;
  failureCount: number;
  failureMessage: string | null;
  attemptedAt: number | null;
  syncedAt: number | null;
}

/** A line's row of the tracker. Only its note, if it has one, is stored. */
export function standingOf(round: Round | null, index: number, note: Note | undefined): Standing {
  const isPassed = round !== null && index < round.cursor;
  if (note && note.seriesId === (round?.seriesId ?? null)) {
    const { failureCount, failureMessage, attemptedAt, syncedAt } = note;
    const outcome = failureMessage === null ? 'synced' : 'failed';
    const status = isPassed || note.passId === (round?.passId ?? null) ? outcome : 'pending';
    return { status, failureCount, failureMessage, attemptedAt, syncedAt };
  }
  const at = round?.marks.find((mark) => index < mark.below)?.at ?? null;
  return {
    status: isPassed ? 'synced' : 'pending',
    failureCount: 0,
    failureMessage: null,
    attemptedAt: at,
    syncedAt: at,
  };
}

/** From the settings where they limit a tick, else from the batches so far. Null before the first. */
export function estimate(round: Round, lines: { done: number; left: number }, pace: Pace) {
  const lastBatchAt = round.marks.findLast((mark) => mark.below <= round.cursor)?.at;
  const perTick = pace.batchSize * pace.batchesPerTick;
  if (Number.isFinite(perTick)) {
    const completionAt = (lastBatchAt ?? round.startedAt) + Math.ceil(lines.left / perTick) * TICK;
    return { linesPerHour: (perTick * HOUR) / TICK, completionAt };
  }
  if (lastBatchAt === undefined || lines.done === 0) return null;
  const msPerLine = Math.max(1, lastBatchAt - round.startedAt) / lines.done;
  return {
    linesPerHour: Math.round(HOUR / msPerLine),
    completionAt: lastBatchAt + lines.left * msPerLine,
  };
}

import { may, systemPrincipal, userPrincipal, type Principal } from '#shared/access/principal';
import { ApiError } from '#shared/api/errors';
import { SECOND } from '#shared/time/durations';
import { findKeyPrincipal } from '../api-keys/key-principal';
import { auditWrite, systemActor, type Actor } from '../audit/audit-log';
import { foldPendingChanges } from '../lines/read-model-store';
import { announce } from '../platform/events';
import { log } from '../platform/log';
import { starlinkFor } from '../starlink/client';
import { findProfile } from '../users/profile-store';
import { mustWait, type Attempt, type BatchKind, type Outcome } from './batch-kind';
import {
  advance,
  askToStop,
  beginAttempt,
  endBatch,
  forgiveAttempts,
  type StoredBatch,
} from './batch-store';
import { inputsFrom, resultWrite } from './item-store';

const SLICE_MS = 3 * SECOND;
const SLICE_ITEMS = 100;
/** A slice and its last item together fit the time that a job keeps back. */
const ITEM_MS = 30 * SECOND;
/** An item that keeps crashing or killing its worker must not hold up the rest. */
const MAX_ATTEMPTS = 3;

const CUT_OFF: Outcome = {
  status: 'unconfirmed',
  message: 'It was interrupted, and may have taken effect. Check before doing it again.',
};

/** The actor with its rights as they are at this moment, or null if it has none. */
async function principalOf({ userId, keyId, name }: Actor): Promise<Principal | null> {
  if (!userId) return keyId ? findKeyPrincipal(keyId) : systemPrincipal(name);
  const user = await findProfile(userId);
  return user?.enabled ? userPrincipal(user) : null;
}

export function stopBatch({ batchId }: StoredBatch, actor: Actor, reason: string): Promise<void> {
  const subject = { type: 'batch', id: batchId };
  const audit = auditWrite({ actor, action: 'batch.cancelled', subject, notes: reason });
  return askToStop(batchId, reason, audit);
}

/** A few seconds' work on one batch. Its items run one at a time, in order. */
class Slice {
  readonly clientIds: (string | null)[] = [];
  private prepared?: { rights: string; run: Awaited<ReturnType<BatchKind['prepare']>> };

  constructor(
    private readonly kind: BatchKind,
    public batch: StoredBatch,
  ) {}

  async run(): Promise<void> {
    const until = Date.now() + SLICE_MS;
    const last = this.batch.done + SLICE_ITEMS - 1;
    for await (const { position, item } of inputsFrom(this.batch, this.batch.done)) {
      const outcome = await this.outcomeOf(item);
      if (!outcome) return;
      const { status, message = null, detail = {} } = outcome;
      const result = { position, label: this.kind.labelOf(item), status, message, detail };
      this.batch = await advance(this.batch, status, resultWrite(this.batch, result));
      this.clientIds.push(outcome.clientId ?? null, outcome.formerClientId ?? null);
      if (position === last || Date.now() > until) return;
    }
  }

  /** Resolves to null if the batch has been stopped before this item. */
  private async outcomeOf(item: unknown): Promise<Outcome | null> {
    const { actor } = this.batch;
    const principal = await principalOf(actor);
    if (!principal || !may(principal, this.kind.permission)) {
      const reason = `Stopped, because ${actor.name} is not allowed to do this any more`;
      await stopBatch(this.batch, systemActor('Batches'), reason);
      return this.batch.attempts > 0 ? CUT_OFF : null;
    }
    while (this.batch.attempts < MAX_ATTEMPTS) {
      if (!(await beginAttempt(this.batch))) return null;
      const isRepeat = this.batch.attempts > 0;
      this.batch = { ...this.batch, attempts: this.batch.attempts + 1 };
      const outcome = await this.attempt(item, principal, isRepeat);
      if (outcome) return outcome;
    }
    return CUT_OFF;
  }

  /** Resolves to null after an unexpected error, which leaves the item's fate open. */
  private async attempt(item: unknown, principal: Principal, isRepeat: boolean) {
    const { batchId, command, done: position } = this.batch;
    const deadline = Date.now() + ITEM_MS;
    const attempt: Attempt = {
      batchId,
      position,
      isRepeat,
      deadline,
      starlinkFor: (accountNumber) =>
        starlinkFor(accountNumber, { priority: 'background', deadline }),
    };
    try {
      const rights = JSON.stringify(principal);
      // A repeat must see what the last attempt wrote.
      if (isRepeat || this.prepared?.rights !== rights) {
        this.prepared = { rights, run: await this.kind.prepare(command, principal) };
      }
      return await this.prepared.run(item, attempt);
    } catch (error) {
      if (mustWait(error)) {
        await forgiveAttempts(this.batch);
        throw error;
      }
      if (error instanceof ApiError) return outcomeOfError(error, isRepeat);
      log.error('An item of a batch crashed', { batchId, position, error });
      return null;
    }
  }
}

/** A repeat's refusal says nothing of the attempt before it, and a failed item may be done again. */
function outcomeOfError({ message, status }: ApiError, isRepeat: boolean): Outcome {
  if (status === 504) return { status: 'unconfirmed', message };
  if (!isRepeat) return { status: 'failed', message };
  return { ...CUT_OFF, message: `${CUT_OFF.message} Its repeat was refused: ${message}` };
}

/** Works on a batch for a few seconds, or ends it. Throws if an item must wait. */
export async function runSlice(kind: BatchKind, batch: StoredBatch): Promise<void> {
  const slice = new Slice(kind, batch);
  // An item that has been begun gets its result even so.
  const stopReason = batch.attempts === 0 ? batch.stopReason : null;
  try {
    if (!stopReason) await slice.run();
    if (kind.topics.includes('lines')) await foldPendingChanges();
    if (stopReason || slice.batch.done === batch.total) {
      await kind.onEnded?.(batch.batchId, stopReason);
      await endBatch(slice.batch);
    }
  } finally {
    await announce(['batches', ...kind.topics], { clientIds: slice.clientIds });
  }
}

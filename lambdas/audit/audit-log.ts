import { randomUUID } from 'node:crypto';
import type * as z from 'zod';
import type { Principal } from '#shared/access/principal';
import { messageOf } from '#shared/api/errors';
import type { AuditAction } from '#shared/audit/actions';
import { auditRowSchema, type AuditRow } from '#shared/audit/contracts';
import { MINUTE, toIso } from '#shared/time/durations';
import type { Write } from '../platform/dynamo';
import { acquireLease } from '../platform/lease';
import { log } from '../platform/log';
import { mayHaveTakenEffect, OverBudget } from '../starlink/errors';
import { auditRows } from './audit-store';

/** A principal as records name it. With neither id, it is the system. */
export const actorSchema = auditRowSchema.shape.actor;
export type Actor = z.infer<typeof actorSchema>;

export function actorOf(caller: Principal): Actor {
  const { name, actingOn } = caller;
  const named = actingOn ? { name, actingOn } : { name };
  if (caller.kind === 'key') return { userId: null, keyId: caller.keyId, ...named };
  return { userId: caller.kind === 'user' ? caller.user.userId : null, ...named };
}

export function systemActor(name: string): Actor {
  return { userId: null, name };
}

/** `before` and `after` must hold no secret and no WiFi password. */
export interface AuditEntry {
  actor: Actor;
  action: AuditAction;
  subject: { type: string; id: string };
  accountNumber?: string;
  before?: Record<string, unknown>;
  after?: Record<string, unknown>;
  notes?: string;
}

function auditRow(entry: AuditEntry, result: 'pending' | 'succeeded'): AuditRow {
  const at = toIso(Date.now());
  return { ...entry, id: `${at}#${randomUUID()}`, at, result };
}

/** The audit row of a database change, to commit in the same transaction. */
export function auditWrite(entry: AuditEntry): Write {
  return auditRows.toPut(auditRow(entry, 'succeeded'));
}

/** Of the calls that the budget turns away, each actor's first in a minute stands for the rest. */
async function isRepeatedRefusal({ userId, keyId }: Actor, error: unknown): Promise<boolean> {
  if (!(error instanceof OverBudget)) return false;
  return !(await acquireLease(`audited-refusal#${userId ?? keyId ?? 'system'}`, MINUTE));
}

async function recordFailure(row: AuditRow, error: unknown): Promise<void> {
  if (await isRepeatedRefusal(row.actor, error)) return auditRows.delete(row);
  const result = mayHaveTakenEffect(error) ? 'pending' : 'failed';
  await auditRows.put({ ...row, result, error: messageOf(error) });
}

/** A row left `pending` is better than reporting a command that went through as failed. */
function leavePending(error: unknown): void {
  log.error('An audit row was left pending', { error });
}

/** Records a command to an outside service before it is sent, and its result after. */
export async function auditCommand<Result>(
  entry: AuditEntry,
  send: () => Promise<Result>,
): Promise<Result> {
  const row = auditRow(entry, 'pending');
  await auditRows.put(row);
  try {
    const result = await send();
    await auditRows.put({ ...row, result: 'succeeded' }).catch(leavePending);
    return result;
  } catch (error) {
    await recordFailure(row, error).catch(leavePending);
    throw error;
  }
}

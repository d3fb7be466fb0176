import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import type { Principal } from '#shared/access/principal';
import { messageOf } from '#shared/api/errors';
import type { AuditAction } from '#shared/audit/actions';
import type { AuditRow } from '#shared/audit/contracts';
import { toIso } from '#shared/time/durations';
import type { Write } from '../platform/dynamo';
import { log } from '../platform/log';
import { failedWith } from '../starlink/errors';
import { auditRows } from './audit-store';

/** A principal as records name it. With neither id, it is the system. */
export const actorSchema = z.object({
  userId: z.string().nullable(),
  keyId: z.string().optional(),
  name: z.string(),
});
export type Actor = z.infer<typeof actorSchema>;

export function actorOf(caller: Principal): Actor {
  const { name } = caller;
  if (caller.kind === 'key') return { userId: null, keyId: caller.keyId, name };
  return { userId: caller.kind === 'user' ? caller.user.userId : null, name };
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

/** Records a command to an outside service before it is sent, and its result after. */
export async function auditCommand<Result>(
  entry: AuditEntry,
  send: () => Promise<Result>,
): Promise<Result> {
  const row = auditRow(entry, 'pending');
  await auditRows.put(row);
  // A row left `pending` is better than reporting a command that went through as failed.
  const complete = (outcome: Pick<AuditRow, 'result' | 'error'>) =>
    auditRows
      .put({ ...row, ...outcome })
      .catch((error: unknown) => log.error('An audit row was left pending', { error }));
  try {
    const result = await send();
    await complete({ result: 'succeeded' });
    return result;
  } catch (error) {
    const result = failedWith(error, 'unknown_outcome') ? 'pending' : 'failed';
    await complete({ result, error: messageOf(error) });
    throw error;
  }
}

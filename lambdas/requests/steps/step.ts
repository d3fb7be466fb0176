import { ApiError } from '#shared/api/errors';
import type { AuditAction } from '#shared/audit/actions';
import type { Step } from '#shared/requests/contracts';
import { systemActor, type AuditEntry } from '../../audit/audit-log';
import type { Write } from '../../platform/dynamo';
import type { StarlinkClient } from '../../starlink/client';
import { lineNumberOf, type Facts, type StoredRequest } from '../request';

export interface StepRun {
  /** As last saved. */
  request: StoredRequest;
  starlink: StarlinkClient;
  /** When its Starlink calls must be over. */
  deadline: number;
  /** Records something before the step is over, in one transaction with `writes`. */
  save(facts: Facts, writes?: Write[]): Promise<void>;
}

export interface StepResult extends Partial<Pick<Step, 'note' | 'duplicationWarning'>> {
  facts?: Facts;
  /** Committed with the step's completion, so exactly once. */
  writes?: Write[];
}

/** A step may be cut off anywhere and run again, so each first looks for what it has already done. */
export type StepHandler = (run: StepRun) => Promise<StepResult>;

/** Trying again would not help: a person must correct something. */
export function cannotProceed(reason: string): ApiError {
  return new ApiError(422, 'cannot_proceed', reason);
}

/** Tried again a few times, as Starlink can take a moment to show a change. */
export function notYet(reason: string): ApiError {
  return new ApiError(503, 'not_yet', reason);
}

/** Waited out, like a spent budget. */
export function mustWait(reason: string): ApiError {
  return new ApiError(429, 'must_wait', reason);
}

/** Something that an earlier step has recorded. */
export function known<Value>(value: Value | null | undefined): Value {
  if (value === null || value === undefined) throw new Error('A step ran out of order');
  return value;
}

export function lineOf({ request }: StepRun) {
  return { accountNumber: request.accountNumber, serviceLineNumber: known(lineNumberOf(request)) };
}

export function actorOfRun({ request }: StepRun) {
  return systemActor(`Request ${request.requestId}`);
}

/** About the request's line, or the request itself while it has none. */
export function auditEntry(
  run: StepRun,
  action: AuditAction,
  change: Pick<AuditEntry, 'before' | 'after'> = {},
): AuditEntry {
  const { requestId, accountNumber } = run.request;
  const line = lineNumberOf(run.request);
  const subject = line ? { type: 'line', id: line } : { type: 'request', id: requestId };
  return { actor: actorOfRun(run), action, subject, accountNumber, ...change };
}

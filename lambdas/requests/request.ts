import * as z from 'zod';
import { requestStatusSchema, stepSchema, type Step } from '#shared/requests/contracts';
import { requestMessageSchema } from '#shared/requests/messages';
import type { StepName, Workflow } from '#shared/requests/workflows';
import { kitSchema } from '#shared/terminals/contracts';
import { toIso } from '#shared/time/durations';

const text = z.string().nullable();

const pinSchema = z.object({ latitude: z.number(), longitude: z.number() });

/** What the steps have learned and made so far. */
const factsSchema = z.object({
  place: pinSchema.optional(),
  /** The mirrored or swapped pin that fits the address, while that stops the request. */
  likelyPin: pinSchema.nullish(),
  /** An admin has said that the given pin is right. */
  keepsPin: z.boolean().optional(),
  /** Whose the line was when the request came. */
  clientId: text.optional(),
  /** Set by a resume, until what the completed steps recorded has been checked again. */
  mustRecheck: z.boolean().optional(),
  /** The line that an activation opened was found to have ended. */
  lineEnded: z.boolean().optional(),
  addressReferenceId: z.string().optional(),
  /** An address may have been made, so a retry looks for it first. */
  addressRequested: z.boolean().optional(),
  adoptedKitId: z.string().optional(),
  /** The order that opens or resumes a line may have reached Starlink, and is not confirmed. */
  lineRequested: z.boolean().optional(),
  /** How often an admin has said that an unconfirmed order was not taken. */
  reorders: z.int().optional(),
  detachedIds: z.array(z.string()).optional(),
  serviceLineNumber: z.string().optional(),
  /** For a release, the only kits that it may free. */
  kits: z.array(kitSchema).optional(),
});
export type Facts = z.infer<typeof factsSchema>;

export const storedRequestSchema = z.object({
  requestId: z.string(),
  /** Random, so it is safe in an execution's name and unique among portals on one account. */
  reference: z.string(),
  /** Of the message as first sent, which corrections do not change. */
  fingerprint: z.string(),
  version: z.int(),
  message: requestMessageSchema,
  accountNumber: z.string(),
  priority: z.int(),
  status: requestStatusSchema,
  awaitingApproval: z.boolean(),
  /** Counts executions. A task of an earlier one changes nothing. */
  run: z.int(),
  /** Of the current step in this run, not counting waits for the request budget. */
  failedTries: z.int(),
  /** While an admin's cancellation is talking to Starlink, nothing else may start. */
  heldUntil: z.number(),
  /** A rollout's go-live date, until which it stays in the queue. */
  notBefore: z.number().optional(),
  steps: z.array(stepSchema),
  facts: factsSchema,
  /** Why it failed or was cancelled. */
  reason: text,
  createdBy: z.string(),
  createdAt: z.string(),
  startedAt: text,
  endedAt: text,
  updatedAt: z.number(),
});
export type StoredRequest = z.infer<typeof storedRequestSchema>;

export function workflowOf({ message }: Pick<StoredRequest, 'message'>): Workflow {
  return message.type === 'unlocking' ? (message.action ?? 'release_kit') : message.type;
}

export function lineNumberOf({ message, facts }: StoredRequest): string | null {
  return message.type === 'activation'
    ? (facts.serviceLineNumber ?? null)
    : message.serviceLineNumber;
}

export function billedLineOf({ message, facts }: StoredRequest) {
  if (message.type !== 'activation') return 'none';
  if (facts.serviceLineNumber) return 'exists';
  return facts.lineRequested ? 'unknown' : 'none';
}

export function blankStep(name: StepName): Step {
  return {
    name,
    status: 'not_started',
    startedAt: null,
    completedAt: null,
    error: null,
    note: null,
    duplicationWarning: null,
  };
}

export function hasCompleted(request: StoredRequest, name: StepName): boolean {
  return request.steps.some((step) => step.name === name && step.status === 'completed');
}

export function withStep(request: StoredRequest, name: StepName, change: Partial<Step>) {
  const steps = request.steps.map((step) => (step.name === name ? { ...step, ...change } : step));
  return { ...request, steps };
}

/** The request with its first open step under way, or completed if none is left. */
export function advanced(request: StoredRequest, now: number): StoredRequest {
  const next = request.steps.find((step) => step.status !== 'completed');
  if (!next) return { ...request, status: 'completed', endedAt: toIso(now) };
  return {
    ...withStep(request, next.name, { status: 'in_progress', startedAt: toIso(now), error: null }),
    status: 'processing',
    failedTries: 0,
  };
}

/** The request, failed at the step that is under way. */
export function failed(request: StoredRequest, now: number, reason: string): StoredRequest {
  const step = request.steps.find((each) => each.status === 'in_progress');
  const stopped = step
    ? withStep(request, step.name, { status: 'failed', error: reason })
    : request;
  return { ...stopped, status: 'failed', reason, endedAt: toIso(now) };
}

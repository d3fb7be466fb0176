import type { RequestDetail, RequestNames, RequestSummary } from '#shared/requests/contracts';
import type { Outcome } from '#shared/requests/messages';
import { toIso } from '#shared/time/durations';
import { explanationOf } from './aftermath';
import { correctableFieldsOf } from './corrections';
import { billedLineOf, lineNumberOf, workflowOf, type StoredRequest } from './request';

const SUCCESS = {
  activation: 'is active, with its kit attached',
  release_kit: 'is cancelled, and its kits are free for another account',
  resume_service: 'is active',
  address_change: 'is at its new address',
};

export function summaryOf(request: StoredRequest): Omit<RequestSummary, keyof RequestNames> {
  const { requestId, message, status, awaitingApproval, priority, accountNumber } = request;
  const { notBefore = 0 } = request;
  const isScheduled = status === 'pending' && notBefore > Date.now();
  return {
    requestId,
    type: message.type,
    status,
    awaitingApproval,
    priority,
    accountNumber,
    request: message,
    serviceLineNumber: lineNumberOf(request),
    error: status === 'failed' ? explanationOf(request) : null,
    createdAt: request.createdAt,
    createdBy: request.createdBy,
    processedAt: request.endedAt,
    scheduledFor: isScheduled ? toIso(notBefore) : null,
  };
}

function resultOf(request: StoredRequest): RequestDetail['result'] {
  const { steps, startedAt, endedAt, facts } = request;
  if (!endedAt) return null;
  const serviceLineNumber = lineNumberOf(request);
  return {
    summary:
      explanationOf(request) ??
      `Service line ${serviceLineNumber} ${SUCCESS[workflowOf(request)]}.`,
    totalSteps: steps.length,
    completedSteps: steps.filter((step) => step.status === 'completed').length,
    failedSteps: steps.filter((step) => step.status === 'failed').length,
    durationMs: startedAt ? Date.parse(endedAt) - Date.parse(startedAt) : null,
    serviceLineNumber,
    userTerminalId: facts.kits?.[0]?.terminalId ?? null,
    addressReferenceId: facts.addressReferenceId ?? null,
    kitSerials: facts.kits?.flatMap((kit) => kit.kitSerial ?? []) ?? [],
  };
}

export function detailOf(request: StoredRequest, names: RequestNames): RequestDetail {
  return {
    ...summaryOf(request),
    ...names,
    steps: request.steps,
    billedLine: request.facts.lineEnded ? 'none' : billedLineOf(request),
    likelyPin: request.facts.likelyPin ?? null,
    orderUnconfirmed: request.facts.lineRequested ?? false,
    correctable: correctableFieldsOf(request),
    result: resultOf(request),
  };
}

/** What the sender is told on a request's reaching this state. Null where it is told nothing. */
export function outcomeOf(request: StoredRequest): Outcome | null {
  const status = request.awaitingApproval ? 'awaiting_approval' : request.status;
  if (status === 'pending' || status === 'processing') return null;
  const failedStep = request.steps.find((step) => step.status === 'failed');
  return {
    outcomeId: `${request.reference}-${request.version}`,
    requestId: request.requestId,
    messageId: null,
    type: request.message.type,
    status,
    serviceLineNumber: lineNumberOf(request),
    reason: request.awaitingApproval
      ? 'Releasing a kit cannot be undone, so an admin must approve it.'
      : explanationOf(request),
    failedStep: failedStep?.name ?? null,
    accountNumber: request.accountNumber,
    at: toIso(request.updatedAt),
  };
}

import { conflict } from '#shared/api/errors';
import type { Corrections } from '#shared/requests/contracts';
import { auditWrite, type Actor, type AuditEntry } from '../audit/audit-log';
import { resumed } from './corrections';
import type { StoredRequest } from './request';
import { changeRequest, requireRequest } from './request-store';
import { findPurchase } from './steps/purchase';

export function requestAudit(
  { requestId, accountNumber }: StoredRequest,
  entry: Omit<AuditEntry, 'subject'>,
) {
  return auditWrite({ ...entry, subject: { type: 'request', id: requestId }, accountNumber });
}

export function refuseIfHeld(request: StoredRequest): void {
  if (request.heldUntil > Date.now()) throw conflict('This request is being cancelled');
}

export function approve(requestId: string, actor: Actor): Promise<StoredRequest> {
  return changeRequest(requestId, (request) => {
    if (!request.awaitingApproval) throw conflict('This request is not waiting for approval');
    refuseIfHeld(request);
    return {
      request: { ...request, awaitingApproval: false },
      writes: [requestAudit(request, { actor, action: 'request.approved' })],
    };
  });
}

interface Resumption {
  corrections: Corrections;
  orderAgain: boolean;
}

export async function resume(requestId: string, input: Resumption, actor: Actor) {
  const seen = await requireRequest(requestId);
  const sent = input.orderAgain ? await findPurchase(seen) : null;
  const reorders = (seen.facts.reorders ?? 0) + (sent && !sent.confirmedLine ? 1 : 0);
  return changeRequest(requestId, (request) => {
    if (request.status !== 'failed' || request.run !== seen.run) {
      throw conflict('Only a failed request can be resumed');
    }
    refuseIfHeld(request);
    const next = { ...resumed(request, input.corrections), facts: { ...request.facts, reorders } };
    const after = { ...next.message, orderAgain: input.orderAgain };
    const entry = { actor, action: 'request.resumed' as const, before: request.message, after };
    return { request: next, writes: [requestAudit(request, entry)] };
  });
}

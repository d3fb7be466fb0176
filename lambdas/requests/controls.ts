import { conflict } from '#shared/api/errors';
import type { Shown } from '#shared/line-commands/plan';
import type { Corrections } from '#shared/requests/contracts';
import { auditWrite, type Actor, type AuditEntry } from '../audit/audit-log';
import { findLine } from '../lines/line-store';
import { resumed } from './corrections';
import { kitChange, kitsOn } from './release-kits';
import { lineNumberOf, type StoredRequest } from './request';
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

async function storedLineOf(request: StoredRequest) {
  const serviceLineNumber = lineNumberOf(request);
  return serviceLineNumber ? findLine(serviceLineNumber) : null;
}

/** Pins the line's kits, if the request came before the line was synced and so names none. */
export async function approve(requestId: string, shown: Shown['kits'], actor: Actor) {
  const line = await storedLineOf(await requireRequest(requestId));
  return changeRequest(requestId, (request) => {
    if (!request.awaitingApproval) throw conflict('This request is not waiting for approval');
    refuseIfHeld(request);
    const kits = line ? kitsOn(line) : request.facts.kits;
    const change = kits && (kitChange(request.facts.kits, kits) ?? kitChange(shown, kits));
    if (change) throw conflict(change);
    return {
      request: { ...request, awaitingApproval: false, facts: { ...request.facts, kits } },
      writes: [requestAudit(request, { actor, action: 'request.approved', after: { kits } })],
    };
  });
}

interface Resumption {
  corrections: Corrections;
  orderAgain: boolean;
  keepPin: boolean;
}

export async function resume(requestId: string, input: Resumption, actor: Actor) {
  const seen = await requireRequest(requestId);
  const sent = input.orderAgain ? await findPurchase(seen) : null;
  const reorders = (seen.facts.reorders ?? 0) + (sent && !sent.confirmedLine ? 1 : 0);
  const { accountNumber } = (await storedLineOf(seen)) ?? seen;
  return changeRequest(requestId, (request) => {
    if (request.status !== 'failed' || request.run !== seen.run) {
      throw conflict('Only a failed request can be resumed');
    }
    refuseIfHeld(request);
    const { corrections, orderAgain, keepPin } = input;
    const facts = {
      ...request.facts,
      reorders,
      mustRecheck: true,
      keepsPin: keepPin,
      likelyPin: null,
    };
    const next = { ...resumed(request, corrections), accountNumber, facts };
    const after = { ...next.message, orderAgain, keepPin };
    const entry = { actor, action: 'request.resumed' as const, before: request.message, after };
    return { request: next, writes: [requestAudit(request, entry)] };
  });
}

import type { Principal } from '#shared/access/principal';
import { conflict, invalidField } from '#shared/api/errors';
import { MINUTE, toIso } from '#shared/time/durations';
import { actorOf } from '../audit/audit-log';
import { runCommand } from '../line-commands/run-command';
import { refreshLine } from '../lines/refresh-line';
import { starlinkForUser } from '../starlink/client';
import { fetchLinesAt } from '../starlink/provisioning';
import { leftBehind } from './aftermath';
import { refuseIfHeld, requestAudit } from './controls';
import { billedLineOf, type StoredRequest } from './request';
import { changeRequest, saveRequest } from './request-store';
import { findPurchase } from './steps/purchase';
import { known } from './steps/step';

/** Looks once more for a line that was ordered without an answer. */
async function findOpenedLine(request: StoredRequest, caller: Principal) {
  if (billedLineOf(request) !== 'unknown') return request.facts.serviceLineNumber;
  const starlink = starlinkForUser(request.accountNumber, caller);
  const [line] = await fetchLinesAt(starlink, known(request.facts.addressReferenceId));
  return line?.serviceLineNumber ?? (await findPurchase(request))?.confirmedLine ?? undefined;
}

/** Ends the line and frees its kit for another activation. Safe to repeat. */
async function endOpenedLine(request: StoredRequest, serviceLineNumber: string, caller: Principal) {
  const { accountNumber, requestId, facts } = request;
  const starlink = starlinkForUser(accountNumber, caller);
  // The line, or the kit on it, is not stored yet where a reply was lost.
  await refreshLine(starlink, { accountNumber, serviceLineNumber }, actorOf(caller));
  const options = { notes: `Request ${requestId}` };
  const end = { type: 'cancel', endNow: true, reason: 'Activation cancelled' } as const;
  await runCommand(caller, serviceLineNumber, end, options);
  for (const { terminalId } of facts.kits ?? []) {
    await runCommand(caller, serviceLineNumber, { type: 'detach', terminalId }, options);
  }
}

function whatRemains(request: StoredRequest, line: string | undefined, endLine?: boolean): string {
  if (request.message.type !== 'activation') return leftBehind(request);
  if (line)
    return `Service line ${line} ${endLine ? 'was ended' : 'was kept, and is still billed'}.`;
  return billedLineOf(request) === 'unknown'
    ? 'A line was ordered without an answer, and Starlink lists none.'
    : 'No service line was opened.';
}

/** The request is held meanwhile, so that a resume cannot build on a line that is being ended. */
export async function cancel(requestId: string, endLine: boolean | undefined, caller: Principal) {
  const held = await changeRequest(requestId, (request) => {
    if (request.status !== 'pending' && request.status !== 'failed') {
      throw conflict(`This request is ${request.status}, so it cannot be cancelled`);
    }
    refuseIfHeld(request);
    return { request: { ...request, heldUntil: Date.now() + MINUTE } };
  });
  let request = { ...held, heldUntil: 0 };
  try {
    const line = await findOpenedLine(held, caller);
    if (line) {
      request = {
        ...request,
        facts: { ...held.facts, serviceLineNumber: line, lineRequested: false },
      };
      if (endLine === undefined) {
        throw invalidField(
          'endLine',
          `Service line ${line} is being billed. Choose whether to end it`,
        );
      }
      if (endLine) await endOpenedLine(held, line, caller);
    }
    const actor = actorOf(caller);
    const cancelled: StoredRequest = {
      ...request,
      status: 'cancelled',
      awaitingApproval: false,
      reason: `Cancelled by ${actor.name}. ${whatRemains(held, line, endLine)}`,
      endedAt: toIso(Date.now()),
    };
    const audit = requestAudit(held, { actor, action: 'request.cancelled', after: { endLine } });
    return await saveRequest(held, cancelled, [audit]);
  } catch (error) {
    await saveRequest(held, request);
    throw error;
  }
}

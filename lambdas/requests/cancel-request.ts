import type { Principal } from '#shared/access/principal';
import { ApiError, conflict, invalidField } from '#shared/api/errors';
import { MINUTE, toIso } from '#shared/time/durations';
import { assignLine } from '../assignments/assignments';
import { actorOf } from '../audit/audit-log';
import { findClient } from '../clients/client-store';
import { runCommand } from '../line-commands/run-command';
import type { Line } from '../lines/line';
import { findLine } from '../lines/line-store';
import { refreshLine } from '../lines/refresh-line';
import { announce } from '../platform/events';
import { starlinkForUser } from '../starlink/client';
import { fetchLinesAt } from '../starlink/provisioning';
import { leftBehind } from './aftermath';
import { refuseIfHeld, requestAudit } from './controls';
import { billedLineOf, hasCompleted, type StoredRequest } from './request';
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

/** The line, or the kit on it, is not stored yet where a reply was lost. */
async function rereadLine(
  { accountNumber }: StoredRequest,
  serviceLineNumber: string,
  caller: Principal,
) {
  const starlink = starlinkForUser(accountNumber, caller);
  await refreshLine(starlink, { accountNumber, serviceLineNumber }, actorOf(caller));
  return known(await findLine(serviceLineNumber));
}

/** Ends the line and frees its kit for another activation. Safe to repeat. */
async function endOpenedLine(request: StoredRequest, serviceLineNumber: string, caller: Principal) {
  const { requestId, facts } = request;
  const options = { notes: `Request ${requestId}` };
  const end = { type: 'cancel', endNow: true, reason: 'Activation cancelled' } as const;
  await runCommand(caller, serviceLineNumber, end, options);
  for (const { terminalId } of facts.kits ?? []) {
    await runCommand(caller, serviceLineNumber, { type: 'detach', terminalId }, options);
  }
}

/** A line that is kept gets the client and name that were asked for, so that it is billed on and found. */
async function keepOpenedLine(
  request: StoredRequest,
  line: Line,
  caller: Principal,
): Promise<void> {
  const { message, requestId } = request;
  if (message.type !== 'activation') return;
  const client = message.clientId && !line.clientId ? await findClient(message.clientId) : null;
  if (client) {
    await assignLine(line.serviceLineNumber, client, actorOf(caller));
    await announce(['lines', 'clients', 'history'], { clientIds: [client.clientId] });
  }
  if (line.nickname || hasCompleted(request, 'update_nickname')) return;
  const rename = { type: 'rename', nickname: message.serviceLineName } as const;
  await runCommand(caller, line.serviceLineNumber, rename, { notes: `Request ${requestId}` });
}

/** Does with an activation's line what the admin chose, and says what became of it. */
async function settleOpenedLine(
  request: StoredRequest,
  endLine: boolean | undefined,
  caller: Principal,
) {
  const number = known(request.facts.serviceLineNumber);
  const line = await rereadLine(request, number, caller);
  if (endLine) {
    await endOpenedLine(request, number, caller);
    return `Service line ${number} was ended.`;
  }
  if (!line.active) return `Service line ${number} had already ended.`;
  if (endLine === undefined) {
    throw invalidField(
      'endLine',
      `Service line ${number} is being billed. Choose whether to end it`,
    );
  }
  const kept = `Service line ${number} was kept, and is still billed.`;
  try {
    await keepOpenedLine(request, line, caller);
    return kept;
  } catch (error) {
    // What stopped the activation must not also stop its cancellation.
    if (!(error instanceof ApiError)) throw error;
    return `${kept} Check its name and client: ${error.message}`;
  }
}

function withoutLine(request: StoredRequest): string {
  if (request.message.type !== 'activation') return leftBehind(request);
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
        facts: { ...held.facts, serviceLineNumber: line, lineRequested: false, lineEnded: false },
      };
    }
    const remains = line ? await settleOpenedLine(request, endLine, caller) : withoutLine(held);
    const actor = actorOf(caller);
    const cancelled: StoredRequest = {
      ...request,
      status: 'cancelled',
      awaitingApproval: false,
      reason: `Cancelled by ${actor.name}. ${remains}`,
      endedAt: toIso(Date.now()),
    };
    const audit = requestAudit(held, { actor, action: 'request.cancelled', after: { endLine } });
    return await saveRequest(held, cancelled, [audit]);
  } catch (error) {
    await saveRequest(held, request);
    throw error;
  }
}

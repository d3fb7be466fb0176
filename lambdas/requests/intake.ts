import { createHash, randomUUID } from 'node:crypto';
import { conflict, invalidField } from '#shared/api/errors';
import { unlockingActionSchema, type RequestMessage } from '#shared/requests/messages';
import { WORKFLOW_STEPS } from '#shared/requests/workflows';
import { toIso } from '#shared/time/durations';
import { listAccounts } from '../accounts/account-store';
import { auditWrite, type Actor } from '../audit/audit-log';
import { findClient } from '../clients/client-store';
import type { Line } from '../lines/line';
import { findLine } from '../lines/line-store';
import { retryingStaleWrites } from '../platform/dynamo';
import { setting } from '../platform/settings';
import { kitsOn } from './release-kits';
import { blankStep, workflowOf, type Facts, type StoredRequest } from './request';
import { findRequest, saveRequest } from './request-store';

const DEFAULT_PRIORITY = 5;

/** The same for any order of fields, and for a field left out or sent as null. */
function fingerprintOf(message: RequestMessage): string {
  const fields = Object.entries(message)
    .filter(([, value]) => value !== null && value !== undefined)
    .sort(([a], [b]) => (a < b ? -1 : 1));
  return createHash('sha256').update(JSON.stringify(fields)).digest('hex');
}

/** The account follows the line. Only a new line, or one that has not been synced, needs it named. */
export async function accountFor(
  { type, accountNumber }: Pick<RequestMessage, 'type' | 'accountNumber'>,
  line: Line | null,
): Promise<string> {
  if (line && accountNumber && accountNumber !== line.accountNumber) {
    throw invalidField(
      'accountNumber',
      `Service line ${line.serviceLineNumber} is on the account ${line.accountNumber}, not ${accountNumber}`,
    );
  }
  if (line) return line.accountNumber;
  const connected = (await listAccounts()).map((account) => account.accountNumber);
  const [first] = connected;
  if (!first) throw conflict('No Starlink account is connected to the portal yet');
  if (!accountNumber && connected.length > 1) {
    const why =
      type === 'activation' ? 'there are several accounts' : 'the portal has not synced this line';
    throw invalidField('accountNumber', `accountNumber is required, as ${why}`);
  }
  if (accountNumber && !connected.includes(accountNumber)) {
    throw invalidField('accountNumber', `The account ${accountNumber} is not connected`);
  }
  return accountNumber || first;
}

function withDefaultAction(sent: RequestMessage): RequestMessage {
  if (sent.type !== 'unlocking' || sent.action) return sent;
  return { ...sent, action: unlockingActionSchema.parse(setting('DEFAULT_UNLOCKING_ACTION')) };
}

function factsAtIntake(message: RequestMessage, line: Line | null): Facts {
  if (!line) return {};
  const isRelease = workflowOf({ message }) === 'release_kit';
  return { clientId: line.clientId, ...(isRelease && { kits: kitsOn(line) }) };
}

async function newRequest(sent: RequestMessage, actor: Actor): Promise<StoredRequest> {
  const line = sent.type === 'activation' ? null : await findLine(sent.serviceLineNumber);
  const accountNumber = await accountFor(sent, line);
  if (sent.type === 'activation' && sent.clientId && !(await findClient(sent.clientId))) {
    throw invalidField('clientId', `There is no client with the id ${sent.clientId}`);
  }
  const message = withDefaultAction(sent);
  const workflow = workflowOf({ message });
  return {
    requestId: sent.requestId,
    reference: randomUUID(),
    fingerprint: fingerprintOf(sent),
    version: 0,
    message,
    accountNumber,
    priority: sent.priority ?? DEFAULT_PRIORITY,
    status: 'pending',
    awaitingApproval: workflow === 'release_kit' && setting('RELEASE_NEEDS_APPROVAL') !== 'false',
    run: 0,
    failedTries: 0,
    heldUntil: 0,
    steps: WORKFLOW_STEPS[workflow].map(blankStep),
    facts: factsAtIntake(message, line),
    reason: null,
    createdBy: actor.name,
    createdAt: toIso(Date.now()),
    startedAt: null,
    endedAt: null,
    updatedAt: Date.now(),
  };
}

/** Stores a request, or finds it stored. An `ApiError` means that it can never be accepted as sent. */
export function acceptRequest(
  sent: RequestMessage,
  actor: Actor,
  notBefore?: number,
): Promise<StoredRequest> {
  return retryingStaleWrites(async () => {
    const stored = await findRequest(sent.requestId);
    if (stored?.fingerprint === fingerprintOf(sent)) return stored;
    if (stored) {
      const problem = `The request id ${sent.requestId} was already used for a different request`;
      throw conflict(problem, { requestId: problem });
    }
    const request = { ...(await newRequest(sent, actor)), notBefore };
    const audit = auditWrite({
      actor,
      action: 'request.created',
      subject: { type: 'request', id: request.requestId },
      accountNumber: request.accountNumber,
      after: request.message,
    });
    return saveRequest(null, request, [audit]);
  });
}

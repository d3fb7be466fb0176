import { normaliseDeviceId } from '#shared/fleet/ids';
import { SECOND, toIso } from '#shared/time/durations';
import { listAccounts } from '../accounts/account-store';
import { findLine } from '../lines/line-store';
import { retryingStaleWrites, succeeds } from '../platform/dynamo';
import { announce } from '../platform/events';
import { executionState, startExecution } from './executions';
import { advanced, failed, lineNumberOf, type StoredRequest } from './request';
import { findRequest, isQueued, queuedRequests, saveRequest } from './request-store';
import { readRoster, rosterWrite } from './roster-store';

/** Per account. More would only queue for the same Starlink budget, each holding a function. */
const MAX_RUNNING = 4;

/** A running request that has not moved for this long has its execution looked up. */
const QUIET_MS = 45 * SECOND;

/** The line and kits that a request works on, by every name that is known for them. */
async function subjectsOf(request: StoredRequest): Promise<string[]> {
  const { message, facts } = request;
  const number = lineNumberOf(request);
  const line = message.type === 'activation' ? null : await findLine(message.serviceLineNumber);
  const kits = [...(facts.kits ?? []), ...(line?.terminals ?? [])];
  return [
    number,
    message.type === 'activation' ? message.kitId : null,
    ...kits.flatMap((kit) => [kit.terminalId, kit.kitSerial, kit.dishSerial]),
  ].flatMap((name) => (name ? [normaliseDeviceId(name)] : []));
}

/** Starts an execution that a crash left unstarted, and fails a request whose execution is gone. */
async function repair(request: StoredRequest): Promise<void> {
  if (Date.now() - request.updatedAt < QUIET_MS) return;
  const state = await executionState(request);
  if (state === 'missing') await startExecution(request);
  if (state !== 'ended') return;
  const stopped = failed(request, Date.now(), 'The workflow was stopped before it finished');
  if (await succeeds(saveRequest(request, stopped))) await announce(['requests']);
}

/**
 * The roster names an account's running requests. Each start rewrites it under a version check,
 * so overlapping dispatchers neither pass the limit nor start two requests for one subject.
 */
async function dispatchAccount(accountNumber: string): Promise<void> {
  const roster = await readRoster(accountNumber);
  let { version } = roster;
  const listed = await Promise.all(roster.requestIds.map(findRequest));
  const running = listed.flatMap((each) => (each?.status === 'processing' ? [each] : []));
  await Promise.all(running.map(repair));
  if (running.length >= MAX_RUNNING) return;

  const taken = new Set((await Promise.all(running.map(subjectsOf))).flat());
  for await (const { requestId, notBefore = 0 } of queuedRequests(accountNumber)) {
    if (notBefore > Date.now()) continue;
    const request = await findRequest(requestId);
    if (!request || !isQueued(request)) continue;
    const subjects = await subjectsOf(request);
    const mustWait = request.heldUntil > Date.now() || subjects.some((each) => taken.has(each));
    // Also of one that must wait, so that no later request for its subjects overtakes it.
    for (const subject of subjects) taken.add(subject);
    if (mustWait) continue;

    const now = Date.now();
    const requestIds = [...running.map((each) => each.requestId), requestId];
    const enrol = rosterWrite(accountNumber, { ...roster, version, requestIds });
    const begun = { ...advanced(request, now), run: request.run + 1, startedAt: toIso(now) };
    const started = await saveRequest(request, begun, [enrol]);
    version++;
    await Promise.all([startExecution(started), announce(['requests'])]);
    if (running.push(started) >= MAX_RUNNING) return;
  }
}

/** Starts stored requests, lowest priority number first and then oldest first. */
export async function dispatchRequests(): Promise<void> {
  const accounts = await listAccounts();
  await Promise.all(
    accounts.map(({ accountNumber }) => retryingStaleWrites(() => dispatchAccount(accountNumber))),
  );
}

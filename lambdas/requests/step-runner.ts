import * as z from 'zod';
import { ApiError } from '#shared/api/errors';
import { stepNameSchema } from '#shared/requests/contracts';
import type { StepName } from '#shared/requests/workflows';
import { SECOND, toIso } from '#shared/time/durations';
import type { Write } from '../platform/dynamo';
import { announce } from '../platform/events';
import { starlinkFor } from '../starlink/client';
import { failedWith } from '../starlink/errors';
import { advanced, failed, hasCompleted, withStep, type StoredRequest } from './request';
import { changeRequest, requireRequest, saveRequest } from './request-store';
import * as activation from './steps/activation-steps';
import * as address from './steps/address-steps';
import { checkLine } from './steps/check-line';
import { recheck } from './steps/recheck';
import type { StepHandler, StepRun } from './steps/step';
import * as unlocking from './steps/unlocking-steps';
import { wakeDispatcher } from './wake-dispatcher';

const HANDLERS: Record<StepName, StepHandler> = {
  geocode_address: address.geocodeAddress,
  create_address: address.saveNewAddress,
  create_service_line: activation.createServiceLine,
  find_terminal: activation.findKit,
  assign_terminal: activation.attachKit,
  update_nickname: activation.nameLine,
  configure_terminal: activation.configureTerminal,
  check_line: checkLine,
  save_final_usage: unlocking.saveFinalUsage,
  cancel_line: unlocking.cancelServiceLine,
  detach_terminals: unlocking.detachKits,
  remove_terminals: unlocking.releaseKits,
  verify_release: unlocking.verifyRelease,
  resume_line: unlocking.resumeLine,
  verify_service: unlocking.verifyService,
  update_address: address.moveAddress,
  verify_address: address.verifyAddress,
};

/** With waits that double from 2 seconds: about four minutes. */
const MAX_TRIES = 8;
/** An order that was not confirmed is only looked for, and an admin should hear of it soon. */
const MAX_LOOKS = 4;
const WAIT_SECONDS = 15;

export const taskSchema = z.object({
  task: z.union([stepNameSchema, z.literal('fail')]),
  requestId: z.string(),
  run: z.int(),
});
type Task = z.infer<typeof taskSchema>;

type Answer = { state: 'done' | 'failed' } | { state: 'wait'; seconds: number };

function isCurrent(request: StoredRequest, { run }: Task): boolean {
  return request.status === 'processing' && request.run === run;
}

/** A 429, ours or Starlink's, is waited out for as long as it lasts, and uses up no try. */
function afterError(request: StoredRequest, name: StepName, error: ApiError) {
  const { status, message } = error;
  const isLimited = failedWith(error, 'rate_limited');
  const reason = isLimited ? "Starlink's request limit is used up" : message.slice(0, 2000);
  if (status === 429) {
    return { request: withStep(request, name, { error: reason }), seconds: WAIT_SECONDS };
  }
  const failedTries = request.failedTries + 1;
  const isRefusal = status === 422;
  if (isRefusal || failedTries >= (request.facts.lineRequested ? MAX_LOOKS : MAX_TRIES)) {
    return { request: failed(request, Date.now(), reason), seconds: null };
  }
  const waiting = { ...withStep(request, name, { error: reason }), failedTries };
  return { request: waiting, seconds: 2 ** failedTries };
}

async function runStep(name: StepName, request: StoredRequest, deadline: number): Promise<Answer> {
  const save = async (changed: StoredRequest, writes?: Write[]) => {
    run.request = await saveRequest(run.request, changed, writes);
  };
  const withFacts = (facts = {}) => ({ ...run.request, facts: { ...run.request.facts, ...facts } });
  const callsEnd = deadline - 15 * SECOND;
  const run: StepRun = {
    request,
    starlink: starlinkFor(request.accountNumber, { priority: 'background', deadline: callsEnd }),
    deadline: callsEnd,
    save: (facts, writes) => save(withFacts(facts), writes),
  };

  try {
    if (request.facts.mustRecheck) await recheck(run);
    const { facts, writes, ...shown } = await HANDLERS[name](run);
    const now = Date.now();
    const done = { ...shown, status: 'completed' as const, completedAt: toIso(now), error: null };
    await save(advanced(withStep(withFacts(facts), name, done), now), writes);
    await (run.request.status === 'completed' ? wakeDispatcher() : announce(['requests']));
    return { state: 'done' };
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const { request: next, seconds } = afterError(run.request, name, error);
    await save(next);
    await announce(['requests']);
    return seconds === null ? { state: 'failed' } : { state: 'wait', seconds };
  }
}

/** One task of a state machine. It throws only on a crash, which the machine retries. */
export async function runTask(task: Task, deadline: number): Promise<Answer> {
  if (task.task === 'fail') {
    // A step records its own failure, unless it crashed.
    await changeRequest(task.requestId, (request) =>
      isCurrent(request, task)
        ? { request: failed(request, Date.now(), 'An unexpected error occurred') }
        : null,
    );
    await wakeDispatcher();
    return { state: 'failed' };
  }
  const request = await requireRequest(task.requestId);
  if (hasCompleted(request, task.task)) return { state: 'done' };
  return isCurrent(request, task) ? runStep(task.task, request, deadline) : { state: 'failed' };
}

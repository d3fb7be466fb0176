import { systemPrincipal, type Principal } from '#shared/access/principal';
import { ApiError } from '#shared/api/errors';
import type { LineCommand } from '#shared/line-commands/commands';
import type { Order } from '../../line-commands/order-store';
import type { Terms } from '../../line-commands/place-order';
import { LineBusy, runCommand, type Options } from '../../line-commands/run-command';
import { findLine } from '../../lines/line-store';
import { refreshLine } from '../../lines/refresh-line';
import { actorOfRun, cannotProceed, lineOf, mustWait, type StepRun } from './step';

/** A command's refusal as the step runner understands it: wait, or stop for a person. */
function asStepError(error: unknown): unknown {
  if (!(error instanceof ApiError)) return error;
  if (error instanceof LineBusy) return mustWait('Another change to this line is under way');
  if (error.code === 'recently_removed') return mustWait(error.message);
  return error.status === 400 || error.status === 409 ? cannotProceed(error.message) : error;
}

/** Calls the command runner as the request. */
export async function asRequest(
  run: StepRun,
  place: (caller: Principal, options: Options) => Promise<Order>,
): Promise<Order> {
  const options = { deadline: run.deadline, holder: run.request.reference };
  try {
    return await place(systemPrincipal(actorOfRun(run).name), options);
  } catch (error) {
    throw asStepError(error);
  }
}

/** Runs a command on the request's line. */
export async function runInStep(run: StepRun, command: LineCommand, terms: Terms = {}) {
  const { serviceLineNumber } = lineOf(run);
  // A line that was just opened is not stored if its reread failed.
  if (!(await findLine(serviceLineNumber))) {
    await refreshLine(run.starlink, lineOf(run), actorOfRun(run));
  }
  return asRequest(run, (caller, options) =>
    runCommand(caller, serviceLineNumber, command, { ...options, ...terms }),
  );
}

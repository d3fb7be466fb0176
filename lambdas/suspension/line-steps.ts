import { systemPrincipal } from '#shared/access/principal';
import { ApiError } from '#shared/api/errors';
import type { LineCommand } from '#shared/line-commands/commands';
import { actorOf, auditWrite } from '../audit/audit-log';
import { findOpenRemoval } from '../line-commands/kits/removal-store';
import { runCommand, type Options } from '../line-commands/run-command';
import type { Line } from '../lines/line';
import { starlinkFor } from '../starlink/client';
import { failedWith } from '../starlink/errors';

export const SUSPENSION = systemPrincipal('Suspension');
export const SUSPENSION_ACTOR = actorOf(SUSPENSION);

/** The commands of one line's cut or restore. Each does nothing where its work is already done. */
export function stepsOn(
  { serviceLineNumber, accountNumber }: Line,
  options: Options & { deadline: number },
) {
  const holder = `suspension#${serviceLineNumber}`;
  const run = (command: LineCommand) =>
    runCommand(SUSPENSION, serviceLineNumber, command, { ...options, holder });
  return {
    run,
    starlink: starlinkFor(accountNumber, { priority: 'background', deadline: options.deadline }),
    async finishRemoval(terminalId: string) {
      if (!(await findOpenRemoval(serviceLineNumber, terminalId))) return;
      await run({ type: 'finish_detach', terminalId });
    },
  };
}

export function lineAudit(
  line: Line,
  action: 'line.suspended' | 'line.suspension_ended',
  notes: string,
) {
  const subject = { type: 'line', id: line.serviceLineNumber };
  return auditWrite({
    actor: SUSPENSION_ACTOR,
    action,
    subject,
    accountNumber: line.accountNumber,
    notes,
  });
}

/** Resolves to why the work failed, so that other lines go on. A spent budget pauses the job. */
export async function problemOf(work: () => Promise<unknown>): Promise<string | null> {
  try {
    await work();
    return null;
  } catch (error) {
    if (!(error instanceof ApiError) || failedWith(error, 'rate_limited')) throw error;
    return error.message;
  }
}

import { systemPrincipal } from '#shared/access/principal';
import { ApiError } from '#shared/api/errors';
import type { JobRun } from '../jobs/job-runner';
import { listOpenRemovals } from '../line-commands/kits/removal-store';
import { runCommand } from '../line-commands/run-command';
import { log } from '../platform/log';

const CLEAN_UP = systemPrincipal('Removal clean-up');

/** Finishes the removals that a lost reply or a dead function left open. */
export async function cleanUpRemovals({ accountNumber, report, deadline }: JobRun): Promise<void> {
  const open = (await listOpenRemovals()).filter((each) => each.accountNumber === accountNumber);
  for (const [done, { serviceLineNumber, kit }] of open.entries()) {
    await report({ label: 'Finishing terminal removals', done, total: open.length });
    const command = { type: 'finish_detach', terminalId: kit.terminalId } as const;
    try {
      await runCommand(CLEAN_UP, serviceLineNumber, command, { deadline });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      log.warn('A terminal removal was not finished', { serviceLineNumber, error });
    }
  }
}

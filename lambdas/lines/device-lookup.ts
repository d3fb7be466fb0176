import { systemActor } from '../audit/audit-log';
import { requestJob } from '../jobs/job-queue';
import type { RunOf } from '../jobs/job-runner';
import { fetchTerminals } from '../starlink/fleet-resources';
import { refreshLine } from './refresh-line';

const MAX_LINES = 10;

/** Finds the lines of terminals that report telemetry before a sync has seen them. */
export async function lookUpDevices(run: RunOf<'device-lookup'>): Promise<void> {
  const { accountNumber, starlink, payload: userTerminalIds } = run;
  const terminals = await fetchTerminals(starlink, { userTerminalIds });
  const numbers = [...new Set(terminals.flatMap((terminal) => terminal.serviceLineNumber ?? []))];
  if (numbers.length > MAX_LINES) {
    await requestJob({ kind: 'fleet-sync', accountNumber });
    return;
  }
  for (const [done, serviceLineNumber] of numbers.entries()) {
    await run.report({ label: 'Reading service lines', done, total: numbers.length });
    await refreshLine(starlink, { accountNumber, serviceLineNumber }, systemActor('Starlink sync'));
  }
}

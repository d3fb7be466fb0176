import { hasHeldKits } from '../line-commands/kits/held-kits';
import type { JobHandlers, RunOf } from '../jobs/job-runner';
import { findLine } from '../lines/line-store';
import { loadFleet } from '../lines/read-model';
import { log } from '../platform/log';
import { advanceCase, closeIfOver, type Pace } from './advance-case';
import { loadFacts, suspendedLinesOf } from './case-facts';
import { cases } from './case-store';
import { problemOf } from './line-steps';
import { reasonToRestore, restoreLine } from './restore-line';
import { findLateClients, openCase } from './warnings';

/** A person may change a case at any moment. The next run then starts from what they left. */
async function attempt(clientId: string, work: () => Promise<void>): Promise<void> {
  const problem = await problemOf(work);
  if (problem) log.warn('A suspension case was left for the next run', { clientId, problem });
}

async function closeSettledCases(): Promise<void> {
  const open = await cases.query({});
  if (open.length === 0) return;
  const factsOf = await loadFacts();
  for (const stored of open)
    await attempt(stored.clientId, () => closeIfOver(stored, factsOf(stored)));
}

async function restoreLines(pace: Pace): Promise<void> {
  if (!(await hasHeldKits())) return;
  const open = new Map((await cases.query({})).map((stored) => [stored.clientId, stored]));
  for (const listed of suspendedLinesOf(await loadFleet())) {
    const stored = open.get(listed.suspension?.clientId ?? '');
    if (!reasonToRestore(listed, stored)) continue;
    await pace.keepLease();
    const line = await findLine(listed.serviceLineNumber);
    const reason = line && reasonToRestore(line, stored);
    if (reason) await restoreLine(line, reason, pace.deadline);
  }
}

/** This one job does all cutting and restoring, so the two never run on a line at once. */
async function runSuspensions({ report, deadline }: RunOf<'suspensions'>): Promise<void> {
  const keepLease = () => report({ label: 'Suspending and restoring service', done: 0, total: 1 });
  const pace = { deadline, keepLease };
  // Whoever has paid comes first.
  await closeSettledCases();
  await restoreLines(pace);

  for (const [clientId, invoices] of await findLateClients()) {
    await keepLease();
    await attempt(clientId, () => openCase(clientId, invoices));
  }
  const underWay = (await cases.query({})).filter((stored) => !stored.suspendedOn);
  for (const stored of underWay) {
    await keepLease();
    await attempt(stored.clientId, () => advanceCase(stored, pace));
  }
  if (underWay.length === 0) return;
  // A payment may have come during a cut.
  await closeSettledCases();
  await restoreLines(pace);
}

export const suspensionJobs = { suspensions: runSuspensions } satisfies Partial<JobHandlers>;

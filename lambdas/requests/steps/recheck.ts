import { isSameDevice } from '#shared/fleet/ids';
import type { Line } from '../../lines/line';
import { findLine } from '../../lines/line-store';
import { refreshLine } from '../../lines/refresh-line';
import { isCancelled } from '../../starlink/fleet-resources';
import { hasCompleted, workflowOf } from '../request';
import { actorOfRun, cannotProceed, known, lineOf, type StepRun } from './step';

export async function refreshedLine(run: StepRun): Promise<Line> {
  await refreshLine(run.starlink, lineOf(run), actorOfRun(run));
  return known(await findLine(lineOf(run).serviceLineNumber));
}

/** An activation must not be completed on a line that someone has cancelled since it was opened. */
export async function requireStillOpen(run: StepRun, line: Line): Promise<void> {
  const lineEnded = !line.active;
  if (lineEnded !== (run.request.facts.lineEnded ?? false)) await run.save({ lineEnded });
  if (isCancelled(line)) throw cannotProceed('The line has been cancelled since it was opened');
}

async function recheckActivation(run: StepRun): Promise<void> {
  const { serviceLineNumber, kits } = run.request.facts;
  if (!serviceLineNumber) return;
  const line = await refreshedLine(run);
  await requireStillOpen(run, line);
  if (!hasCompleted(run.request, 'assign_terminal')) return;
  const { terminalId, kitSerial } = known(kits?.[0]);
  if (line.terminals.some((each) => isSameDevice(each.terminalId, terminalId))) return;
  throw cannotProceed(`The kit ${kitSerial ?? terminalId} is not on the line. Add it there again`);
}

async function recheckAddressChange(run: StepRun): Promise<void> {
  if (!hasCompleted(run.request, 'check_line')) return;
  const { addressReferenceId } = await refreshedLine(run);
  if (addressReferenceId === run.request.facts.addressReferenceId) return;
  throw cannotProceed(
    'The line has been given another address record, so this takes a new request',
  );
}

/** A resume may come days after the steps that it skips. An unlocking's steps each check for themselves. */
export async function recheck(run: StepRun): Promise<void> {
  const workflow = workflowOf(run.request);
  if (workflow === 'activation') await recheckActivation(run);
  if (workflow === 'address_change') await recheckAddressChange(run);
  await run.save({ mustRecheck: false });
}

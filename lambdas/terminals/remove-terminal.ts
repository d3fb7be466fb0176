import { ApiError, conflict, messageOf } from '#shared/api/errors';
import type { AuditAction } from '#shared/audit/actions';
import { isSameDevice } from '#shared/fleet/ids';
import { kitSchema } from '#shared/terminals/contracts';
import { HOUR, MINUTE } from '#shared/time/durations';
import { auditCommand, auditWrite, type Actor, type AuditEntry } from '../audit/audit-log';
import type { Line } from '../lines/line';
import type { JobRun } from '../jobs/job-runner';
import { commit } from '../platform/dynamo';
import { announce } from '../platform/events';
import { log } from '../platform/log';
import type { StarlinkClient } from '../starlink/client';
import { failedWith, StarlinkError } from '../starlink/errors';
import { detachTerminal, findTerminal } from '../starlink/provisioning';
import { holdingLine, saveTerminalChange } from './line-terminals';
import * as store from './removal-store';
import type { Removal } from './removal-store';

/** Later than this, someone may have put the dish back on purpose, and a repeat would cut a site off. */
const RESEND_WITHIN_MS = HOUR;

const DETACH_STEP = 'remove from the service line';

/** The terminal is still on its line, and the removal is over. */
class NotRemoved extends ApiError {
  constructor(cause: ApiError) {
    super(
      cause.status,
      cause.code,
      `Terminal removal failed at steps: ${DETACH_STEP}. ${cause.message}`,
    );
  }
}

function entryOf(removal: Removal, action: AuditAction, notes = removal.reason): AuditEntry {
  const { actor, accountNumber, serviceLineNumber, kit } = removal;
  const subject = { type: 'line', id: serviceLineNumber };
  return { actor, action, subject, accountNumber, before: kit, notes: notes || undefined };
}

async function isOnLine(starlink: StarlinkClient, { kit, serviceLineNumber }: Removal) {
  return (await findTerminal(starlink, kit.terminalId))?.serviceLineNumber === serviceLineNumber;
}

async function detach(starlink: StarlinkClient, removal: Removal): Promise<void> {
  try {
    await detachTerminal(starlink, removal.serviceLineNumber, removal.kit.terminalId);
  } catch (error) {
    if (!(error instanceof StarlinkError)) throw error;
    // Starlink also refuses to remove a terminal that has already left.
    const mayHaveLeft = failedWith(error, 'refused', 'unknown_outcome');
    if (mayHaveLeft && !(await isOnLine(starlink, removal).catch(() => true))) return;
    const isOver = removal.isPartial
      ? error.failure === 'refused'
      : error.failure !== 'unknown_outcome';
    throw isOver ? new NotRemoved(error) : error;
  }
}

/** `isResumed` looks before it sends, as an earlier attempt may have taken effect. */
async function takeOffLine(starlink: StarlinkClient, removal: Removal, isResumed: boolean) {
  if (isResumed && !(await isOnLine(starlink, removal))) return;
  if (Date.now() - removal.askedAt > RESEND_WITHIN_MS) {
    throw new NotRemoved(conflict('It was still on the line an hour later, so it was left there.'));
  }
  await auditCommand(entryOf(removal, 'terminal.detach_sent'), () => detach(starlink, removal));
}

async function markPartial(removal: Removal): Promise<void> {
  if (removal.isPartial) return;
  await commit([
    store.partialWrite(removal),
    auditWrite(entryOf(removal, 'terminal.partially_removed')),
  ]);
  await announce(['terminals', 'history']);
}

/** Ends as removed, stays open as partial, or is closed and throws `NotRemoved`. */
async function carryOut(starlink: StarlinkClient, removal: Removal, isResumed: boolean) {
  let step = DETACH_STEP;
  try {
    await takeOffLine(starlink, removal, isResumed);
    step = "update the portal's records";
    const hasLeft = (deviceId: string) => isSameDevice(deviceId, removal.kit.terminalId);
    await saveTerminalChange(removal.serviceLineNumber, { terminals: [], hasLeft }, [
      store.closingWrite(removal),
      ...store.removedWrites(removal, Date.now()),
      auditWrite(entryOf(removal, 'terminal.removed')),
    ]);
    return { status: 'removed', problem: null } as const;
  } catch (error) {
    if (error instanceof NotRemoved) {
      const entry = entryOf(removal, 'terminal.removal_abandoned', error.message);
      await commit([store.closingWrite(removal), auditWrite(entry)]);
      await announce(['terminals']);
      throw error;
    }
    const isExpected = error instanceof ApiError;
    if (!isExpected) log.error('A terminal removal was cut short', { error });
    await markPartial(removal);
    const cause = isExpected
      ? messageOf(error)
      : 'An unexpected error occurred during terminal removal';
    const problem = `Terminal removal failed at steps: ${step}. ${cause}`;
    return { status: 'partially_removed', problem } as const;
  }
}

export async function removeTerminal(
  starlink: StarlinkClient,
  { accountNumber, serviceLineNumber, terminals }: Line,
  { terminalId, reason, actor }: { terminalId: string; reason: string; actor: Actor },
) {
  const open = await store.findOpenRemoval(serviceLineNumber, terminalId);
  const terminal = open?.kit ?? terminals.find((each) => isSameDevice(each.terminalId, terminalId));
  if (!terminal) throw conflict('This terminal is not on this service line');
  const removal = {
    accountNumber,
    serviceLineNumber,
    kit: kitSchema.parse(terminal),
    actor,
    reason: reason || (open?.reason ?? ''),
    askedAt: Date.now(),
    isPartial: open?.isPartial ?? false,
  };
  await store.openRemoval(removal);
  return carryOut(starlink, removal, open !== null);
}

/** Finishes the removals that a lost reply or a dead function left open. */
export async function cleanUpRemovals({ accountNumber, starlink, report }: JobRun): Promise<void> {
  const open = (await store.listOpenRemovals()).filter(
    (each) => each.accountNumber === accountNumber,
  );
  for (const [done, { serviceLineNumber, kit }] of open.entries()) {
    await report({ label: 'Finishing terminal removals', done, total: open.length });
    try {
      await holdingLine(serviceLineNumber, 5 * MINUTE, async () => {
        const removal = await store.findOpenRemoval(serviceLineNumber, kit.terminalId);
        if (removal) await carryOut(starlink, removal, true);
      });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      log.warn('A terminal removal was not finished', { serviceLineNumber, error });
    }
  }
}

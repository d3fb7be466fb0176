import { ApiError, messageOf } from '#shared/api/errors';
import type { AuditAction } from '#shared/audit/actions';
import { isSameDevice } from '#shared/fleet/ids';
import type { CommandOf } from '#shared/line-commands/commands';
import { HOUR } from '#shared/time/durations';
import { auditWrite } from '../../audit/audit-log';
import { commit } from '../../platform/dynamo';
import { announce } from '../../platform/events';
import { log } from '../../platform/log';
import { failedWith, StarlinkError } from '../../starlink/errors';
import { detachTerminal, findTerminal } from '../../starlink/provisioning';
import type { Command, Run } from '../command';
import { saveTerminalChange, storedKitOf } from '../kits/line-terminals';
import * as removals from '../kits/removal-store';
import type { Removal } from '../kits/removal-store';
import { wasNotTaken } from '../send-order';

/** Later than this, someone may have put the dish back on purpose, and a repeat would cut a site off. */
const RESEND_WITHIN_MS = HOUR;

const FAILED_AT = 'Terminal removal failed at steps:';
const DETACH_STEP = 'remove from the service line';

type Input = { terminalId: string; reason?: string };

/** The terminal is still on its line, and the removal is over. */
class NotRemoved extends StarlinkError {
  constructor({ failure, message }: StarlinkError) {
    super(failure, `${FAILED_AT} ${DETACH_STEP}. ${message}`);
  }
}

/** The removal stays open, and the clean-up job finishes it. */
export class PartlyRemoved extends StarlinkError {
  constructor(cause: unknown) {
    const step = cause instanceof StarlinkError ? DETACH_STEP : "update the portal's records";
    const why =
      cause instanceof ApiError
        ? messageOf(cause)
        : 'An unexpected error occurred during terminal removal';
    super('unknown_outcome', `${FAILED_AT} ${step}. ${why}`);
  }
}

function historyWrite(removal: Removal, action: AuditAction, notes = removal.reason) {
  const { actor, accountNumber, serviceLineNumber, kit } = removal;
  const subject = { type: 'line', id: serviceLineNumber };
  const entry = { actor, action, subject, accountNumber, before: kit };
  return auditWrite({ ...entry, notes: notes || undefined });
}

function findOpen({ line, input }: Run<Input>): Promise<Removal | null> {
  return removals.findOpenRemoval(line.serviceLineNumber, input.terminalId);
}

async function hasLeft({ starlink, line, input }: Run<Input>): Promise<boolean> {
  const terminal = await findTerminal(starlink, input.terminalId);
  return terminal?.serviceLineNumber !== line.serviceLineNumber;
}

/** The removal's record is written before Starlink is asked, so a dead function leaves a trace. */
const removing: Omit<Command<Input, Removal | null>, 'plan'> = {
  permission: 'terminals:manage',
  action: 'terminal.detach_sent',
  isSentOnce: false,
  look: findOpen,
  async send(run, open, { plan }) {
    const terminalId = plan.kits[0]?.terminalId ?? run.input.terminalId;
    try {
      await detachTerminal(run.starlink, run.line.serviceLineNumber, terminalId);
    } catch (error) {
      // Starlink also refuses to remove a terminal that has already left.
      if (failedWith(error, 'refused') && (await hasLeft(run).catch(() => false))) return;
      // Only a refusal says that an earlier attempt, too, has left it on the line.
      const isOver = open?.isPartial ? failedWith(error, 'refused') : wasNotTaken(error);
      throw isOver && error instanceof StarlinkError ? new NotRemoved(error) : error;
    }
  },
  findEffect: hasLeft,
  async store(run, _order, done) {
    const removal = await findOpen(run);
    if (!removal) return commit([done]);
    const isKit = (deviceId: string) => isSameDevice(deviceId, removal.kit.terminalId);
    await saveTerminalChange(removal.serviceLineNumber, { terminals: [], hasLeft: isKit }, [
      removals.closingWrite(removal),
      ...removals.removedWrites(removal, Date.now()),
      historyWrite(removal, 'terminal.removed'),
      done,
    ]);
  },
  async fail(run, error) {
    const removal = await findOpen(run);
    if (!removal) return error;
    if (error instanceof NotRemoved) {
      const abandoned = historyWrite(removal, 'terminal.removal_abandoned', error.message);
      await commit([removals.closingWrite(removal), abandoned]);
      await announce(['terminals']);
      return error;
    }
    if (!(error instanceof ApiError)) log.error('A terminal removal was cut short', { error });
    if (!removal.isPartial) {
      const partial = historyWrite(removal, 'terminal.partially_removed');
      await commit([removals.partialWrite(removal), partial]);
      await announce(['terminals', 'history']);
    }
    return new PartlyRemoved(error);
  },
  rereads: () => ['devices'],
  topics: ['terminals'],
};

/** Takes a kit off its line, after which it must wait before it joins any line. */
export const detach: Command<CommandOf<'detach'>, Removal | null> = {
  ...removing,
  plan({ terminalId }, { line, seen: open }) {
    const terminal =
      open?.kit ?? line.terminals.find((each) => isSameDevice(each.terminalId, terminalId));
    if (!terminal) return { isUnchanged: true };
    const kit = storedKitOf(terminal);
    return { kits: [kit], before: kit };
  },
  async begin(run, open, { plan }) {
    const [kit] = plan.kits;
    if (!kit) throw new Error('A removal was planned without its kit');
    await removals.openRemoval({
      accountNumber: run.line.accountNumber,
      serviceLineNumber: run.line.serviceLineNumber,
      kit,
      actor: run.actor,
      reason: run.input.reason || open?.reason || (run.notes ?? ''),
      askedAt: Date.now(),
      isPartial: open?.isPartial ?? false,
    });
    // An earlier attempt may have taken effect.
    return { mustSend: !open || !(await hasLeft(run)) };
  },
};

/** Ends a removal that is open, in the name of whoever asked for it. It never begins one. */
export const finishDetach: Command<CommandOf<'finish_detach'>, Removal | null> = {
  ...removing,
  plan: (_input, { seen: open }) =>
    open ? { kits: [open.kit], before: open.kit } : { isUnchanged: true },
  async begin(run, open) {
    if (!open || (await hasLeft(run))) return { mustSend: false };
    if (Date.now() - open.askedAt <= RESEND_WITHIN_MS) return { mustSend: true };
    const why = 'It was still on the line an hour later, so it was left there.';
    throw new NotRemoved(new StarlinkError('refused', why));
  },
};

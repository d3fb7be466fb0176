import { ApiError, conflict } from '#shared/api/errors';
import { isSameDevice } from '#shared/fleet/ids';
import type { CommandOf } from '#shared/line-commands/commands';
import { waitMessage } from '#shared/terminals/devices';
import { auditWrite } from '../../audit/audit-log';
import type { Line } from '../../lines/line';
import { log } from '../../platform/log';
import { replaceUsedKitWifi } from '../../routers/used-kit';
import type { StarlinkTerminal } from '../../starlink/fleet-resources';
import { attachTerminal, findTerminal } from '../../starlink/provisioning';
import type { Command, Run } from '../command';
import { adoptKit } from '../kits/adopt-kit';
import { findHoldingLine } from '../kits/held-kits';
import { kitOf, saveTerminalChange } from '../kits/line-terminals';
import { listOpenRemovals, loadWaits } from '../kits/removal-store';
import { requireNotSuspended } from './line-state';

type Input = CommandOf<'attach'>;

function requireActive(line: Line): void {
  if (!line.active) throw conflict('This service line is inactive, so it cannot take a terminal');
  requireNotSuspended(line);
}

async function checkIsFree(terminalId: string, line: Line): Promise<void> {
  const open = (await listOpenRemovals()).find(({ kit }) =>
    isSameDevice(kit.terminalId, terminalId),
  );
  if (open) {
    throw conflict(`This terminal's removal from ${open.serviceLineNumber} must be finished first`);
  }
  const heldFor = await findHoldingLine(terminalId);
  // A customer who has paid does not wait.
  if (heldFor === line.serviceLineNumber) return;
  if (heldFor) throw conflict(`This terminal belongs to the suspended line ${heldFor}`);
  const waitMs = (await loadWaits())(terminalId);
  if (waitMs > 0) throw new ApiError(409, 'recently_removed', waitMessage(waitMs));
}

async function findOrAdopt({ starlink, line, input: { device }, actor }: Run<Input>) {
  const terminal =
    (await findTerminal(starlink, device)) ??
    (await adoptKit(starlink, { accountNumber: line.accountNumber, device, actor }));
  if (terminal) return terminal;
  throw conflict(
    'The kit was added to the account, but Starlink does not list it yet. Try again in a minute.',
  );
}

/** The kit is attached either way, and the line's page warns for as long as the old WiFi stays. */
async function leaveOldWifiBehind(run: Omit<Run<Input>, 'input'>, terminal: StarlinkTerminal) {
  const routerIds = (terminal.routers ?? []).map((router) => router.routerId);
  await replaceUsedKitWifi(run, run.line.serviceLineNumber, routerIds).catch((error: unknown) =>
    log.warn("A used kit's WiFi was not replaced", { error }),
  );
}

export const attach: Command<Input, StarlinkTerminal> = {
  permission: 'terminals:manage',
  action: 'terminal.attach_sent',
  isSentOnce: false,
  async look(run) {
    requireActive(run.line);
    const terminal = await findOrAdopt(run);
    await checkIsFree(terminal.userTerminalId, run.line);
    return terminal;
  },
  plan(_input, { line, seen }) {
    requireActive(line);
    // Spare kits are not stored, so a preview cannot name the kit.
    if (!seen) return {};
    const itsLine = seen.serviceLineNumber;
    if (itsLine && itsLine !== line.serviceLineNumber) {
      throw conflict(`This terminal is on service line ${itsLine}. Remove it from there first.`);
    }
    const kit = kitOf(seen);
    const isStored = line.terminals.some((each) => isSameDevice(each.terminalId, kit.terminalId));
    return { isUnchanged: itsLine !== null && isStored, kits: [kit], after: kit };
  },
  // It is on the line already where an earlier attempt took effect and never heard so.
  begin: async (_run, seen) => ({ mustSend: seen.serviceLineNumber === null }),
  send: ({ starlink, line }, seen) =>
    attachTerminal(starlink, line.serviceLineNumber, seen.userTerminalId),
  async findEffect({ starlink, line, input }) {
    const terminal = await findTerminal(starlink, input.device);
    return terminal?.serviceLineNumber === line.serviceLineNumber;
  },
  async store({ starlink, line, input, actor, notes }, { change }, done, seen) {
    const { accountNumber, serviceLineNumber } = line;
    const terminal = seen ?? (await findTerminal(starlink, input.device));
    const history = auditWrite({
      actor,
      action: 'terminal.added',
      subject: { type: 'line', id: serviceLineNumber },
      accountNumber,
      after: change.after,
      notes: input.reason || notes,
    });
    const added = { terminals: terminal ? [terminal] : [], hasLeft: () => false };
    await saveTerminalChange(serviceLineNumber, added, [history, done]);
    const isBack = line.suspension?.kits.some((kit) => isSameDevice(kit.terminalId, input.device));
    if (terminal && !isBack) await leaveOldWifiBehind({ starlink, line, actor }, terminal);
  },
  rereads: () => ['devices'],
  topics: ['terminals'],
};

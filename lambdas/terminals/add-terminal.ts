import { ApiError, conflict } from '#shared/api/errors';
import { isSameDevice } from '#shared/fleet/ids';
import type { Kit } from '#shared/terminals/contracts';
import { waitMessage } from '#shared/terminals/devices';
import { auditCommand, auditWrite, type Actor } from '../audit/audit-log';
import type { Line } from '../lines/line';
import type { StarlinkClient } from '../starlink/client';
import { failedWith } from '../starlink/errors';
import { attachTerminal, findTerminal } from '../starlink/provisioning';
import { adoptKit } from './adopt-kit';
import { kitOf, saveTerminalChange } from './line-terminals';
import { listOpenRemovals, loadWaits } from './removal-store';

async function checkNotJustRemoved(terminalId: string): Promise<void> {
  const open = (await listOpenRemovals()).find(({ kit }) =>
    isSameDevice(kit.terminalId, terminalId),
  );
  if (open) {
    throw conflict(`This terminal's removal from ${open.serviceLineNumber} must be finished first`);
  }
  const waitMs = (await loadWaits())(terminalId);
  if (waitMs > 0) throw new ApiError(409, 'recently_removed', waitMessage(waitMs));
}

async function attach(starlink: StarlinkClient, serviceLineNumber: string, terminalId: string) {
  try {
    await attachTerminal(starlink, serviceLineNumber, terminalId);
  } catch (error) {
    if (!failedWith(error, 'unknown_outcome')) throw error;
    const found = await findTerminal(starlink, terminalId).catch(() => null);
    if (found?.serviceLineNumber !== serviceLineNumber) throw error;
  }
}

export async function addTerminal(
  starlink: StarlinkClient,
  line: Line,
  { device, reason, actor }: { device: string; reason: string; actor: Actor },
): Promise<Kit> {
  const { accountNumber, serviceLineNumber } = line;
  if (!line.active) throw conflict('This service line is inactive, so it cannot take a terminal');

  const terminal =
    (await findTerminal(starlink, device)) ??
    (await adoptKit(starlink, { accountNumber, device, actor }));
  if (!terminal) {
    throw conflict(
      'The kit was added to the account, but Starlink does not list it yet. Try again in a minute.',
    );
  }
  const kit = kitOf(terminal);
  await checkNotJustRemoved(kit.terminalId);

  const entry = {
    actor,
    subject: { type: 'line', id: serviceLineNumber },
    accountNumber,
    after: kit,
  };
  if (terminal.serviceLineNumber === null) {
    await auditCommand({ ...entry, action: 'terminal.attach_sent' }, () =>
      attach(starlink, serviceLineNumber, kit.terminalId),
    );
  } else if (terminal.serviceLineNumber !== serviceLineNumber) {
    throw conflict(
      `This terminal is on service line ${terminal.serviceLineNumber}. Remove it from there first.`,
    );
  } else if (line.terminals.some((each) => isSameDevice(each.terminalId, kit.terminalId))) {
    throw conflict('This terminal is already on this service line');
  }
  // Also reached where an earlier attempt took effect and never heard so.
  await saveTerminalChange(serviceLineNumber, { terminals: [terminal], hasLeft: () => false }, [
    auditWrite({ ...entry, action: 'terminal.added', notes: reason || undefined }),
  ]);
  return kit;
}

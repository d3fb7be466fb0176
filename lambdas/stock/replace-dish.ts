import type * as z from 'zod';
import type { Principal } from '#shared/access/principal';
import { ApiError, conflict, invalidField } from '#shared/api/errors';
import { isSameDevice } from '#shared/fleet/ids';
import type { replaceDish } from '#shared/stock/contracts';
import type { Kit } from '#shared/terminals/contracts';
import { waitMessage } from '#shared/terminals/devices';
import { SECOND } from '#shared/time/durations';
import { actorOf } from '../audit/audit-log';
import { requireNotSuspended } from '../line-commands/commands/line-state';
import { adoptKit } from '../line-commands/kits/adopt-kit';
import { findHoldingLine } from '../line-commands/kits/held-kits';
import { kitOf, storedKitOf } from '../line-commands/kits/line-terminals';
import { listOpenRemovals, loadWaits } from '../line-commands/kits/removal-store';
import { runCommand } from '../line-commands/run-command';
import type { Line } from '../lines/line';
import { requireLine } from '../lines/line-access';
import { announce } from '../platform/events';
import { inTurn } from '../platform/lease';
import { assignToRouters } from '../routers/assign-config';
import { starlinkForUser } from '../starlink/client';
import { findTerminal } from '../starlink/provisioning';
import { loadWhyNotSpare, markKit } from './kit-store';
import { replacements, type StoredReplacement } from './replacement-store';

type Input = z.output<typeof replaceDish.input>;

function kitOn(line: Line, device: string) {
  return line.terminals.find(({ terminalId, kitSerial, dishSerial }) =>
    [terminalId, kitSerial, dishSerial].some((id) => id && isSameDevice(id, device)),
  );
}

/** Everything that could refuse the new kit is asked while the old one is still on the line. */
async function requireSpare(caller: Principal, line: Line, device: string): Promise<Kit> {
  const { accountNumber } = line;
  const starlink = starlinkForUser(accountNumber, caller);
  const terminal =
    (await findTerminal(starlink, device)) ??
    (await adoptKit(starlink, { accountNumber, device, actor: actorOf(caller) }));
  if (!terminal) throw conflict('Starlink does not list the new kit yet. Try again in a minute.');
  const kit = kitOf(terminal);
  const removals = await listOpenRemovals();
  const itsLine =
    terminal.serviceLineNumber ??
    (await findHoldingLine(kit.terminalId)) ??
    removals.find((each) => isSameDevice(each.kit.terminalId, kit.terminalId))?.serviceLineNumber;
  if (itsLine) throw invalidField('device', `This kit belongs to service line ${itsLine}`);
  const why = (await loadWhyNotSpare())(kit, line.clientId);
  if (why) throw invalidField('device', `This kit ${why}. Change that in Kit Stock first`);
  const waitMs = (await loadWaits())(kit.terminalId);
  if (waitMs > 0) throw invalidField('device', waitMessage(waitMs));
  return kit;
}

async function begin(caller: Principal, line: Line, input: Input): Promise<StoredReplacement> {
  const { serviceLineNumber, clientId } = line;
  const old = await findTerminal(starlinkForUser(line.accountNumber, caller), input.terminalId);
  if (old?.serviceLineNumber !== serviceLineNumber || !kitOn(line, input.terminalId)) {
    throw conflict('The kit to replace is not on this service line. Reload the page.');
  }
  const routers = old.routers ?? kitOn(line, input.terminalId)?.routers ?? [];
  return {
    serviceLineNumber,
    clientId,
    oldKit: kitOf(old),
    newKit: await requireSpare(caller, line, input.device),
    oldKitState: input.oldKitState,
    configId: routers.find((router) => router.configId)?.configId ?? null,
    problem: null,
  };
}

/** Another new kit may be named for as long as the first has not gone on. */
async function resume(caller: Principal, line: Line, input: Input, open: StoredReplacement) {
  if (!isSameDevice(open.oldKit.terminalId, input.terminalId)) {
    throw conflict("Another of this line's kits is being replaced. Finish that first.");
  }
  const starlink = starlinkForUser(line.accountNumber, caller);
  const first = await findTerminal(starlink, open.newKit.terminalId);
  const { oldKitState } = input;
  if (first?.serviceLineNumber !== line.serviceLineNumber) {
    return { ...open, oldKitState, newKit: await requireSpare(caller, line, input.device) };
  }
  if (Object.values(open.newKit).some((id) => id && isSameDevice(id, input.device))) {
    return { ...open, oldKitState };
  }
  throw invalidField(
    'device',
    `${open.newKit.kitSerial ?? 'The first kit'} is already on the line`,
  );
}

async function carryWifi(caller: Principal, swap: StoredReplacement): Promise<void> {
  const line = await requireLine(caller, swap.serviceLineNumber);
  const { configId } = swap;
  if (!configId || line.clientId !== swap.clientId) return;
  const { accountNumber } = line;
  const starlink = starlinkForUser(accountNumber, caller);
  const terminal = await findTerminal(starlink, swap.newKit.terminalId);
  const routers = (terminal?.routers ?? []).map((router) => ({ line, router }));
  if (routers.length === 0) {
    throw conflict(
      'The new kit is on the line, but Starlink lists no router for it, so the WiFi is not carried over. Finish once it is powered on.',
    );
  }
  const targets = { actor: actorOf(caller), starlink, accountNumber, routers };
  await assignToRouters(caller, targets, { configId, ifOtherClients: 'warn' });
}

/** Most packages take one kit, so the old one comes off first. Each step is safe to repeat. */
async function runSteps(caller: Principal, line: Line, swap: StoredReplacement, reason: string) {
  const { serviceLineNumber, oldKit, newKit } = swap;
  // The old kit may be named as the new one, to put it back. A repeat must not take it off again.
  if (!isSameDevice(oldKit.terminalId, newKit.terminalId)) {
    // Marked first, so that a dead kit is not a spare even for a moment.
    await markKit(oldKit, line.accountNumber, {
      state: swap.oldKitState,
      place: '',
      actor: actorOf(caller),
      note: `Replaced on ${serviceLineNumber}. ${reason}`.trim(),
    });
    const { terminalId } = oldKit;
    await runCommand(caller, serviceLineNumber, { type: 'detach', terminalId, reason });
  }
  await runCommand(caller, serviceLineNumber, {
    type: 'attach',
    device: newKit.terminalId,
    reason,
  });
  await carryWifi(caller, swap);
}

async function replace(caller: Principal, input: Input): Promise<Kit> {
  const { serviceLineNumber } = input;
  const line = await requireLine(caller, serviceLineNumber);
  const open = await replacements.get({ serviceLineNumber });
  const fitted = kitOn(line, input.device);
  if (!open && fitted && !kitOn(line, input.terminalId)) return storedKitOf(fitted);
  if (!line.active) throw conflict('This service line is inactive, so it cannot take a terminal');
  requireNotSuspended(line);

  const swap = open ? await resume(caller, line, input, open) : await begin(caller, line, input);
  await replacements.put(swap);
  try {
    await runSteps(caller, line, swap, input.reason);
    await replacements.delete({ serviceLineNumber });
    return swap.newKit;
  } catch (error) {
    if (error instanceof ApiError) await replacements.put({ ...swap, problem: error.message });
    throw error;
  } finally {
    await announce(['terminals']);
  }
}

export function replaceLineDish(caller: Principal, input: Input): Promise<Kit> {
  const name = `dish-replacement#${input.serviceLineNumber}`;
  const busy = conflict("This line's dish is being replaced. Please try again shortly.");
  return inTurn({ name, durationMs: 30 * SECOND, busy }, () => replace(caller, input));
}

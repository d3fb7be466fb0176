import { conflict } from '#shared/api/errors';
import { isSameDevice } from '#shared/fleet/ids';
import type { CommandOf } from '#shared/line-commands/commands';
import type { DeviceLink } from '../../lines/line';
import { fetchTerminals } from '../../starlink/fleet-resources';
import { rebootDevice } from '../../starlink/provisioning';
import { requireRouter, requireTerminal } from '../../telemetry/line-devices';
import type { Command, Run } from '../command';
import { storedKitOf } from '../kits/line-terminals';

/** The stored line can be a sync behind, and a device that has moved may be serving someone else. */
async function confirmOnLine(
  { starlink, line }: Run<unknown>,
  kind: DeviceLink['kind'],
  id: string,
) {
  const { serviceLineNumber } = line;
  const listed = await fetchTerminals(starlink, { serviceLineNumbers: serviceLineNumber });
  const ids = listed
    .filter((terminal) => terminal.serviceLineNumber === serviceLineNumber)
    .flatMap(({ userTerminalId, routers }) => [
      userTerminalId,
      ...(routers ?? []).map((router) => router.routerId),
    ]);
  if (!ids.some((each) => isSameDevice(each, id))) {
    throw conflict(`Starlink no longer lists this ${kind} on this service line`);
  }
  return id;
}

/** Starlink's API does not show a restart, so there is no effect to look for and nothing to reread. */
const reboot = { permission: 'lines:operate', isSentOnce: true, rereads: () => [] } as const;

export const rebootTerminal: Command<CommandOf<'reboot_terminal'>, string> = {
  ...reboot,
  action: 'terminal.rebooted',
  look: (run) =>
    confirmOnLine(run, 'terminal', requireTerminal(run.line, run.input.terminalId).terminalId),
  plan({ terminalId }, { line }) {
    const kit = storedKitOf(requireTerminal(line, terminalId));
    return { kits: [kit], after: { terminalId: kit.terminalId } };
  },
  send: ({ starlink }, terminalId) => rebootDevice(starlink, 'terminal', terminalId),
};

export const rebootRouter: Command<CommandOf<'reboot_router'>, string> = {
  ...reboot,
  action: 'router.rebooted',
  look: (run) => confirmOnLine(run, 'router', requireRouter(run.line, run.input.routerId).routerId),
  plan: ({ routerId }, { line }) => ({
    after: { routerId: requireRouter(line, routerId).routerId },
  }),
  send: ({ starlink }, routerId) => rebootDevice(starlink, 'router', routerId),
};

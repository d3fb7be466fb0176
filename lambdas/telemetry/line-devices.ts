import { notFound } from '#shared/api/errors';
import { isSameDevice } from '#shared/fleet/ids';
import type { Line } from '../lines/line';

export function requireTerminal(line: Line, terminalId: string) {
  const terminal = line.terminals.find((each) => isSameDevice(each.terminalId, terminalId));
  if (!terminal) throw notFound('Terminal');
  return terminal;
}

export function requireRouter(line: Line, routerId: string) {
  const routers = line.terminals.flatMap((terminal) => terminal.routers);
  const router = routers.find((each) => isSameDevice(each.routerId, routerId));
  if (!router) throw notFound('Router');
  return router;
}

/** History stays with the line, so a line's only terminal also charts those that it replaced. */
export function chartedSlots(line: Line, terminalId: string): number[] {
  return line.links.flatMap(({ kind, deviceId }, slot) =>
    kind === 'terminal' && (line.terminals.length === 1 || isSameDevice(deviceId, terminalId))
      ? [slot]
      : [],
  );
}

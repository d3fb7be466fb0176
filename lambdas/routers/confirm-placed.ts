import { seesAllClients, type Principal } from '#shared/access/principal';
import { notFound } from '#shared/api/errors';
import { isSameDevice } from '#shared/fleet/ids';
import type { Line } from '../lines/line';
import { chunks } from '../platform/chunks';
import type { StarlinkClient } from '../starlink/client';
import { fetchTerminals, type StarlinkTerminal } from '../starlink/fleet-resources';
import type { PlacedRouter, RouterOnLine } from './fleet-routers';

function holds(listed: StarlinkTerminal, { line, terminal, router }: PlacedRouter): boolean {
  if (listed.serviceLineNumber !== line.serviceLineNumber) return false;
  return listed.routers
    ? listed.routers.some((each) => isSameDevice(each.routerId, router.routerId))
    : isSameDevice(listed.userTerminalId, terminal.terminalId);
}

/** The stored fleet can be a sync behind, and a router or dish that has moved may be someone else's. */
export async function confirmPlaced(
  caller: Principal,
  starlink: StarlinkClient,
  routers: PlacedRouter[],
): Promise<void> {
  if (seesAllClients(caller)) return;
  for (const some of chunks(routers, 50)) {
    const serviceLineNumbers = [...new Set(some.map(({ line }) => line.serviceLineNumber))];
    const listed = await fetchTerminals(starlink, { serviceLineNumbers });
    if (!some.every((placed) => listed.some((each) => holds(each, placed)))) {
      throw notFound('Router');
    }
  }
}

/** Every router that Starlink lists on a line now, a mesh node that no sync has seen included. */
export async function readLineRouters(
  starlink: StarlinkClient,
  line: Line,
): Promise<RouterOnLine[]> {
  const { serviceLineNumber } = line;
  const storedRouters = (terminalId: string) =>
    line.terminals.find((each) => isSameDevice(each.terminalId, terminalId))?.routers ?? [];
  const listed = await fetchTerminals(starlink, { serviceLineNumbers: [serviceLineNumber] });
  return listed
    .filter((terminal) => terminal.serviceLineNumber === serviceLineNumber)
    .flatMap((terminal) => terminal.routers ?? storedRouters(terminal.userTerminalId))
    .map((router) => ({ line, router }));
}

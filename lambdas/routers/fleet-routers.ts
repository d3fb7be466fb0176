import type { Principal } from '#shared/access/principal';
import { notFound } from '#shared/api/errors';
import { isSameDevice, normaliseDeviceId } from '#shared/fleet/ids';
import type { Line, Terminal } from '../lines/line';
import { canSee } from '../lines/line-access';
import { changeLine } from '../lines/line-store';
import { perFleet, type Fleet } from '../lines/read-model';
import { groupBy } from '../platform/chunks';
import { hasHadOtherClient, type ConfigUse } from './ownership';

export interface PlacedRouter {
  line: Line;
  terminal: Terminal;
  router: Terminal['routers'][number];
}

export type RouterOnLine = Pick<PlacedRouter, 'line' | 'router'>;

function linkedSince({ line, router }: PlacedRouter): number {
  const deviceId = normaliseDeviceId(router.routerId);
  return line.links.findLast((link) => link.deviceId === deviceId)?.from ?? 0;
}

export const routersOf = perFleet((fleet) => {
  const placed = fleet.lines.flatMap((line) =>
    line.terminals.flatMap((terminal) =>
      terminal.routers.map((router) => ({ line, terminal, router })),
    ),
  );
  // Until the next sync, a moved router may be on two lines. The later one counts.
  const byId = new Map<string, PlacedRouter>();
  for (const each of placed) {
    const id = normaliseDeviceId(each.router.routerId);
    const other = byId.get(id);
    if (!other || linkedSince(other) < linkedSince(each)) byId.set(id, each);
  }
  const byConfig = groupBy(
    byId.values(),
    ({ line, router }) => `${line.accountNumber}#${router.configId}`,
  );
  return { byId, byConfig };
});

/** Another client's router answers exactly like one that does not exist. */
export function requireRouter(fleet: Fleet, caller: Principal, routerId: string): PlacedRouter {
  const placed = routersOf(fleet).byId.get(normaliseDeviceId(routerId));
  if (!placed || !canSee(caller, placed.line)) throw notFound('Router');
  return placed;
}

const pastStaysOf = perFleet((fleet) => {
  const stays = fleet.lines.flatMap((line) =>
    line.links.filter((link) => link.to !== null).map(({ deviceId }) => ({ deviceId, line })),
  );
  return groupBy(stays, ({ deviceId }) => deviceId);
});

function hasServedOtherClient(fleet: Fleet, { line, router }: RouterOnLine): boolean {
  const stays = pastStaysOf(fleet).get(normaliseDeviceId(router.routerId)) ?? [];
  return (
    line.clientId !== null && stays.some((stay) => hasHadOtherClient(stay.line, line.clientId))
  );
}

export function usageOf(
  fleet: Fleet,
  { accountNumber, configId }: { accountNumber: string; configId: string },
  defaultConfigId: string | null,
): ConfigUse {
  const routers = routersOf(fleet).byConfig.get(`${accountNumber}#${configId}`) ?? [];
  return {
    lines: routers.map(({ line }) => line),
    isDefault: configId === defaultConfigId,
    hasUsedRouter: routers.some((each) => hasServedOtherClient(fleet, each)),
  };
}

/** Stores which config Starlink had for some of a line's routers at the time `at`. */
export function storeRouterConfigId(
  serviceLineNumber: string,
  routerIds: string[],
  configId: string | null,
  at: number,
): Promise<Line> {
  return changeLine(serviceLineNumber, (line) => {
    const terminals = line.terminals.map((terminal) => ({
      ...terminal,
      routers: terminal.routers.map((router) =>
        routerIds.some((id) => isSameDevice(id, router.routerId))
          ? { ...router, configId }
          : router,
      ),
    }));
    return { line: { ...line, terminals, observedAt: Math.max(at, line.observedAt) }, writes: [] };
  });
}

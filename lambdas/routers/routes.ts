import { actingOn } from '#shared/access/principal';
import { ApiError, conflict } from '#shared/api/errors';
import * as contracts from '#shared/routers/contracts';
import { MINUTE, toIso } from '#shared/time/durations';
import { actorOf, auditWrite } from '../audit/audit-log';
import { loadFleet } from '../lines/read-model';
import { commit } from '../platform/dynamo';
import { route } from '../platform/route';
import { withCoolDown } from '../starlink/cool-down';
import { findRouterHops } from '../telemetry/slow-values';
import { assignToRouters, removeFromRouter, requireTargets } from './assign-config';
import { readPasswords } from './config-document';
import { findConfig, readAccountState, type StoredConfig } from './config-store';
import { createForRouters } from './create-config';
import { dnsChoiceOf } from './dns-filters';
import { requireRouter, usageOf } from './fleet-routers';
import { listRoutes, placeOf } from './list-routes';
import { accessRouter, controls, describeConfig, readConfig, readConfigId } from './live-config';
import type { RouterAccess } from './live-config';
import { isInherited } from './ownership';
import { saveSettings } from './save-settings';

async function readRoutersConfig(access: RouterAccess) {
  const configId = await readConfigId(access);
  return configId ? readConfig(access, configId) : null;
}

function otherSsidsOf({ ssids, ssid, ssid5Ghz }: StoredConfig['outline']): string[] {
  return ssids.filter((each) => each !== ssid && each !== ssid5Ghz);
}

export const routerRoutes = [
  ...listRoutes,

  route(contracts.getRouter, async ({ routerId }, caller) => {
    const fleet = await loadFleet();
    const { line, terminal, router } = requireRouter(fleet, caller, routerId);
    const { accountNumber } = line;
    const { configId } = router;
    const [stored, state, hops] = await Promise.all([
      configId ? findConfig({ accountNumber, configId }) : null,
      readAccountState(accountNumber),
      findRouterHops(line, router.routerId),
    ]);
    const config = stored && { stored, use: usageOf(fleet, stored, state.defaultConfigId) };
    const syncedAt = Math.max(stored?.readAt ?? 0, state.syncedAt ?? 0);
    return {
      ...router,
      terminalId: terminal.terminalId,
      isDirectLinkToDish: hops === null ? null : hops === 0,
      syncedAt: syncedAt > 0 ? toIso(syncedAt) : null,
      isInherited: config !== null && isInherited(line, config.stored, config.use),
      network: config?.stored.outline.ssid
        ? {
            ...config.stored.outline,
            ...dnsChoiceOf(config.stored.outline.dnsServers),
            configId: config.stored.configId,
            otherSsids: otherSsidsOf(config.stored.outline),
            canReadPassword: controls(caller, config),
          }
        : null,
    };
  }),

  route(contracts.getRouterSettings, async ({ routerId }, caller) => {
    const access = await accessRouter(caller, routerId);
    const config = await readRoutersConfig(access);
    return {
      ...placeOf(access.line),
      routerId: access.router.routerId,
      terminalRouterIds: access.terminal.routers.map((each) => each.routerId),
      siteRouterIds: access.line.terminals.flatMap(({ routers }) =>
        routers.map((each) => each.routerId),
      ),
      config: config && describeConfig(caller, access.line, config),
    };
  }),

  route(contracts.refreshRouter, async ({ routerId }, caller) => {
    const { router } = requireRouter(await loadFleet(), caller, routerId);
    const coolDown = {
      name: `router#${router.routerId}`,
      durationMs: MINUTE,
      refusal: 'This router was refreshed less than a minute ago. Please try again shortly.',
    };
    const refresh = async () => readRoutersConfig(await accessRouter(caller, routerId));
    await withCoolDown(caller, coolDown, refresh);
    return {};
  }),

  route(contracts.revealWifiPassword, async ({ routerId }, caller) => {
    const access = await accessRouter(caller, routerId);
    const config = await readRoutersConfig(access);
    if (!config) throw conflict("This router doesn't have a configuration assigned");
    if (!controls(caller, config)) {
      const message = 'This password is managed by your provider. You can set your own instead.';
      throw new ApiError(403, 'not_own_config', message);
    }
    await commit([
      auditWrite({
        actor: actorOf(actingOn(caller, access.line)),
        action: 'router_config.password_viewed',
        subject: { type: 'router_config', id: config.stored.configId },
        accountNumber: access.line.accountNumber,
        after: {
          routerId: access.router.routerId,
          serviceLineNumber: access.line.serviceLineNumber,
        },
      }),
    ]);
    return readPasswords(config.document);
  }),

  route(contracts.saveRouterSettings, saveSettings),

  route(contracts.createRouterConfig, (input, caller) => createForRouters(caller, input)),

  route(contracts.assignRouterConfig, async (input, caller) =>
    assignToRouters(caller, await requireTargets(caller, input.routerIds), input),
  ),

  route(contracts.removeRouterConfig, async ({ routerId }, caller) => {
    await removeFromRouter(caller, routerId);
    return {};
  }),
];

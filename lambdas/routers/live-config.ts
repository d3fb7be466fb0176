import { isDeepStrictEqual } from 'node:util';
import { seesClient, type Principal } from '#shared/access/principal';
import { ApiError, notFound } from '#shared/api/errors';
import { normaliseDeviceId } from '#shared/fleet/ids';
import type { EditableConfig } from '#shared/routers/contracts';
import { SECOND } from '#shared/time/durations';
import type { Line } from '../lines/line';
import { loadFleet } from '../lines/read-model';
import { announce } from '../platform/events';
import { starlinkForUser, type StarlinkClient } from '../starlink/client';
import { fetchConfig, fetchDefaultConfigId, fetchRouter } from '../starlink/router-resources';
import {
  parseDocument,
  readOtherNetworks,
  readValues,
  type ConfigDocument,
} from './config-document';
import { findConfig, markConfigsChanged, readAccountState } from './config-store';
import { storeAccountState, storeConfig, versionOf, type StoredConfig } from './config-store';
import { confirmPlaced } from './confirm-placed';
import { dnsChoiceOf } from './dns-filters';
import { requireRouter, storeRouterConfigId, usageOf, type PlacedRouter } from './fleet-routers';
import { isInherited, ownerOf, type ConfigUse } from './ownership';

/** A router that the caller may operate, and the way to its account at Starlink. */
export interface RouterAccess extends PlacedRouter {
  caller: Principal;
  starlink: StarlinkClient;
}

export interface LiveConfig {
  stored: StoredConfig;
  document: ConfigDocument;
  use: ConfigUse;
}

export async function accessRouter(caller: Principal, routerId: string): Promise<RouterAccess> {
  const placed = requireRouter(await loadFleet(), caller, routerId);
  const starlink = starlinkForUser(placed.line.accountNumber, caller);
  await confirmPlaced(caller, starlink, [placed]);
  return { ...placed, caller, starlink };
}

/** Asks Starlink which config the router has, as that can be changed outside the portal. */
export async function readConfigId({ starlink, line, terminal, router }: RouterAccess) {
  const at = Date.now();
  const { configId, userTerminalId } = await fetchRouter(starlink, router.routerId);
  const bondedTo = normaliseDeviceId(userTerminalId ?? terminal.terminalId);
  // Moved to another dish since the last sync, it may be someone else's by now.
  if (!line.terminals.some((each) => normaliseDeviceId(each.terminalId) === bondedTo)) {
    throw notFound('Router');
  }
  if (configId !== router.configId) {
    await storeRouterConfigId(line.serviceLineNumber, [router.routerId], configId, at);
    await announce(['routers', 'lines'], { clientIds: [line.clientId] });
  }
  return configId;
}

export async function readDefaultConfigId(starlink: StarlinkClient, accountNumber: string) {
  const defaultConfigId = await fetchDefaultConfigId(starlink);
  if (defaultConfigId !== (await readAccountState(accountNumber)).defaultConfigId) {
    await storeAccountState(accountNumber, { defaultConfigId });
  }
  return defaultConfigId;
}

export async function announceConfigChange(accountNumber: string, lines: ConfigUse['lines']) {
  await markConfigsChanged(accountNumber);
  await announce(['routers', 'lines'], { clientIds: lines.map((line) => line.clientId) });
}

/** Reads a config from Starlink, and brings its stored outline up to date. */
export async function readConfig(access: RouterAccess, configId: string): Promise<LiveConfig> {
  const { starlink } = access;
  const { accountNumber } = access.line;
  const at = Date.now();
  const [config, defaultConfigId, known] = await Promise.all([
    fetchConfig(starlink, configId),
    readDefaultConfigId(starlink, accountNumber),
    findConfig({ accountNumber, configId }),
  ]);
  const stored = await storeConfig(accountNumber, config, at);
  const use = usageOf(await loadFleet(), stored, defaultConfigId);
  if (!isDeepStrictEqual(known?.outline, stored.outline)) {
    await announceConfigChange(accountNumber, use.lines);
  }
  const document = parseDocument(config.routerConfigJson);
  if (!document) {
    const message = 'The portal cannot read this configuration. Assign another to the router.';
    throw new ApiError(422, 'unreadable_config', message);
  }
  return { stored, document, use };
}

/** Whether the caller may edit the config itself, and read its password. */
export function controls(
  caller: Principal,
  { stored, use }: Omit<LiveConfig, 'document'>,
): boolean {
  const owner = ownerOf(stored.recordedOwner, use);
  return seesClient(caller, owner);
}

export function describeConfig(caller: Principal, line: Line, config: LiveConfig): EditableConfig {
  const { stored, document, use } = config;
  const { dnsServers, ...values } = readValues(document);
  const isOwn = controls(caller, config);
  const sharing = {
    routerCount: use.lines.length,
    clientCount: new Set(use.lines.flatMap((line) => line.clientId ?? [])).size,
    isDefault: use.isDefault,
  };
  return {
    configId: stored.configId,
    version: versionOf(stored, document),
    settings: { ...values, ...dnsChoiceOf(dnsServers) },
    otherNetworks: readOtherNetworks(document),
    isInherited: isInherited(line, stored, use),
    siteRouterCount: line.terminals.flatMap((terminal) => terminal.routers).length,
    reachesOtherSites:
      use.isDefault || use.lines.some((each) => each.serviceLineNumber !== line.serviceLineNumber),
    hasPassword: stored.outline.hasPassword,
    canReadPassword: isOwn,
    editMakesCopy: !isOwn,
    bypassLockSeconds: Math.max(0, Math.ceil((stored.bypassLockedUntil - Date.now()) / SECOND)),
    sharing: isOwn && (sharing.routerCount > 1 || use.isDefault) ? sharing : null,
  };
}

import pMap from 'p-map';
import { seesAllClients, type Principal } from '#shared/access/principal';
import { ApiError, conflict, invalidField, notFound } from '#shared/api/errors';
import { actorOf, auditCommand } from '../audit/audit-log';
import { loadFleet } from '../lines/read-model';
import { foldPendingChanges } from '../lines/read-model-store';
import { groupBy } from '../platform/chunks';
import { starlinkForUser, type StarlinkClient } from '../starlink/client';
import { assignConfig, createConfig } from '../starlink/router-resources';
import type { ConfigDocument } from './config-document';
import { findConfig, markConfigsChanged, readAccountState, storeConfig } from './config-store';
import { storeDecisions, storeFirstOwner, type StoredConfig } from './config-store';
import { confirmPlaced } from './confirm-placed';
import { requireRouter, storeRouterConfigId, usageOf, type PlacedRouter } from './fleet-routers';
import { announceConfigChange, readDefaultConfigId } from './live-config';
import { newDocument } from './merge-config';
import { firstOwner, ownerOf, soleClient } from './ownership';

/** Routers of one account, all of which the caller may operate. */
interface Targets {
  caller: Principal;
  starlink: StarlinkClient;
  accountNumber: string;
  routers: PlacedRouter[];
}

async function requireTargets(caller: Principal, routerIds: string[]): Promise<Targets> {
  const fleet = await loadFleet();
  const routers = [...new Set(routerIds.map((id) => requireRouter(fleet, caller, id)))];
  const [accountNumber, ...others] = new Set(routers.map(({ line }) => line.accountNumber));
  if (!accountNumber || others.length > 0) {
    throw invalidField('routerIds', 'The routers must all be on one Starlink account');
  }
  const starlink = starlinkForUser(accountNumber, caller);
  await confirmPlaced(caller, starlink, routers);
  return { caller, starlink, accountNumber, routers };
}

function clientOf({ routers }: Targets): string | null {
  return soleClient({ lines: routers.map(({ line }) => line), isDefault: false });
}

/** Records whose the configs are while their routers still show it. */
async function recordOwners(accountNumber: string, configIds: (string | null)[]): Promise<void> {
  const [fleet, state] = await Promise.all([loadFleet(), readAccountState(accountNumber)]);
  const record = async (configId: string) => {
    const ref = { accountNumber, configId };
    const owner = firstOwner(usageOf(fleet, ref, state.defaultConfigId));
    if (owner) await storeFirstOwner(ref, owner);
  };
  await pMap(new Set(configIds.filter((id) => id !== null)), record, { concurrency: 8 });
}

async function sendAssignment(targets: Targets, configId: string | null): Promise<void> {
  const { caller, starlink, accountNumber, routers } = targets;
  const routerIds = routers.map(({ router }) => router.routerId);
  const previous = routers.map(({ router }) => router.configId);
  await recordOwners(accountNumber, [configId, ...previous]);
  await auditCommand(
    {
      actor: actorOf(caller),
      action: configId ? 'router_config.assigned' : 'router_config.removed',
      subject: { type: 'router_config', id: configId ?? previous.join() },
      accountNumber,
      before: Object.fromEntries(routers.map(({ router }) => [router.routerId, router.configId])),
      after: Object.fromEntries(routerIds.map((routerId) => [routerId, configId])),
    },
    () => assignConfig(starlink, configId, routerIds),
  );

  const at = Date.now();
  const lineNumbers = [...groupBy(routers, ({ line }) => line.serviceLineNumber).keys()];
  await pMap(lineNumbers, (each) => storeRouterConfigId(each, routerIds, configId, at), {
    concurrency: 8,
  });
  if (lineNumbers.length > 1) await foldPendingChanges();
  await announceConfigChange(
    accountNumber,
    routers.map(({ line }) => line),
  );
}

interface NewConfig {
  nickname: string;
  document: ConfigDocument;
  recordedOwner: string | null;
  bypassLockedUntil: number;
  /** For the audit log, so without the password. */
  audit: { before?: Record<string, unknown>; after: Record<string, unknown> };
}

export async function createAndAssign(targets: Targets, config: NewConfig): Promise<StoredConfig> {
  const { caller, starlink, accountNumber, routers } = targets;
  const { nickname, recordedOwner, bypassLockedUntil } = config;
  const body = { nickname, routerConfigJson: JSON.stringify(config.document) };
  const configId = await auditCommand(
    {
      actor: actorOf(caller),
      action: 'router_config.created',
      subject: { type: 'router', id: routers[0]?.router.routerId ?? '' },
      accountNumber,
      ...config.audit,
    },
    () => createConfig(starlink, body),
  );
  const ref = await storeConfig(accountNumber, { configId, ...body }, Date.now());
  const stored = await storeDecisions(ref, { recordedOwner, bypassLockedUntil });
  await markConfigsChanged(accountNumber);
  try {
    await sendAssignment(targets, configId);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const message = `Configuration ${configId} was created, but assigning it failed. ${error.message}`;
    throw new ApiError(error.status, error.code, message);
  }
  return stored;
}

export async function createForRouters(
  caller: Principal,
  input: { nickname: string; ssid: string; password: string; routerIds: string[] },
): Promise<StoredConfig> {
  const { nickname, ssid, password } = input;
  const targets = await requireTargets(caller, input.routerIds);
  return createAndAssign(targets, {
    nickname,
    document: newDocument(ssid, password),
    recordedOwner: clientOf(targets),
    bypassLockedUntil: 0,
    audit: { after: { nickname, ssid } },
  });
}

export async function assignToRouters(caller: Principal, configId: string, routerIds: string[]) {
  const targets = await requireTargets(caller, routerIds);
  const { starlink, accountNumber } = targets;
  const stored = await findConfig({ accountNumber, configId });
  const defaultConfigId = await readDefaultConfigId(starlink, accountNumber);
  const use = usageOf(await loadFleet(), { accountNumber, configId }, defaultConfigId);
  const client = clientOf(targets);
  const isOwn = stored && client !== null && client === ownerOf(stored.recordedOwner, use);
  if (!stored || !(isOwn || seesAllClients(caller))) throw notFound('Selected configuration');

  await sendAssignment(targets, configId);
  // A spare config is new to the line, even if the line has changed hands.
  if (
    client &&
    use.lines.length === 0 &&
    !use.isDefault &&
    (await storeFirstOwner(stored, client))
  ) {
    await announceConfigChange(
      accountNumber,
      targets.routers.map(({ line }) => line),
    );
  }
}

export async function removeFromRouter(caller: Principal, routerId: string): Promise<void> {
  const targets = await requireTargets(caller, [routerId]);
  if (!targets.routers[0]?.router.configId) {
    throw conflict("This router doesn't have a configuration assigned");
  }
  await sendAssignment(targets, null);
}

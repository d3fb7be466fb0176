import pMap from 'p-map';
import { actingOn, seesAllClients, type Principal } from '#shared/access/principal';
import { ApiError, conflict, invalidField, notFound } from '#shared/api/errors';
import { OTHER_CLIENTS_CONFIG } from '#shared/routers/contracts';
import { actorOf, auditCommand, type Actor } from '../audit/audit-log';
import { loadFleet } from '../lines/read-model';
import { foldPendingChanges } from '../lines/read-model-store';
import { groupBy } from '../platform/chunks';
import { starlinkForUser, type StarlinkClient } from '../starlink/client';
import { findConfig, readAccountState, storeFirstOwner } from './config-store';
import { confirmPlaced } from './confirm-placed';
import { confirmedAssign } from './confirmed-writes';
import { requireRouter, storeRouterConfigId, usageOf, type RouterOnLine } from './fleet-routers';
import { announceConfigChange, readDefaultConfigId } from './live-config';
import { firstOwner, otherClientsOf, ownerOf, soleClient } from './ownership';

/** Routers of one account, all of which the actor may operate. */
export interface Targets {
  actor: Actor;
  starlink: StarlinkClient;
  accountNumber: string;
  routers: RouterOnLine[];
}

export async function requireTargets(caller: Principal, routerIds: string[]): Promise<Targets> {
  const fleet = await loadFleet();
  const routers = [...new Set(routerIds.map((id) => requireRouter(fleet, caller, id)))];
  const [accountNumber, ...others] = new Set(routers.map(({ line }) => line.accountNumber));
  if (!accountNumber || others.length > 0) {
    throw invalidField('routerIds', 'The routers must all be on one Starlink account');
  }
  const starlink = starlinkForUser(accountNumber, caller);
  await confirmPlaced(caller, starlink, routers);
  const [line, another] = new Set(routers.map((each) => each.line));
  const target = line && !another ? line : { clientId: clientOf({ routers }) };
  return { actor: actorOf(actingOn(caller, target)), starlink, accountNumber, routers };
}

export function clientOf({ routers }: Pick<Targets, 'routers'>): string | null {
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

export async function sendAssignment(targets: Targets, configId: string | null): Promise<void> {
  const { actor, starlink, accountNumber, routers } = targets;
  const routerIds = routers.map(({ router }) => router.routerId);
  const previous = routers.map(({ router }) => router.configId);
  await recordOwners(accountNumber, [configId, ...previous]);
  await auditCommand(
    {
      actor,
      action: configId ? 'router_config.assigned' : 'router_config.removed',
      subject: { type: 'router_config', id: configId ?? previous.join() },
      accountNumber,
      before: Object.fromEntries(routers.map(({ router }) => [router.routerId, router.configId])),
      after: Object.fromEntries(routerIds.map((routerId) => [routerId, configId])),
    },
    () =>
      confirmedAssign(
        starlink,
        configId,
        routers.map(({ router }) => router),
      ),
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

async function otherClientsWarning(clientIds: string[]): Promise<string | null> {
  if (clientIds.length === 0) return null;
  const { clients } = await loadFleet();
  const names = clientIds.slice(0, 3).map((id) => clients.get(id)?.name ?? 'a deleted client');
  if (clientIds.length > 3) names.push('others');
  return `This configuration has been used by ${new Intl.ListFormat('en').format(names)}. Everyone on it shares one WiFi password, and only staff can then change it for all.`;
}

interface Assignment {
  configId: string;
  ifOtherClients: 'warn' | 'refuse';
}

/**
 * Puts a config that the caller may use on routers. For a whole line, as a batch or a dish swap
 * needs, the routers are those of `readLineRouters`.
 */
export async function assignToRouters(
  caller: Principal,
  targets: Targets,
  { configId, ifOtherClients }: Assignment,
): Promise<{ warning: string | null }> {
  const { starlink, accountNumber, routers } = targets;
  const stored = await findConfig({ accountNumber, configId });
  const defaultConfigId = await readDefaultConfigId(starlink, accountNumber);
  const use = usageOf(await loadFleet(), { accountNumber, configId }, defaultConfigId);
  const client = clientOf(targets);
  const isOwn = stored && client !== null && client === ownerOf(stored.recordedOwner, use);
  if (!stored || !(isOwn || seesAllClients(caller))) throw notFound('Selected configuration');

  const lines = routers
    .filter(({ router }) => router.configId !== configId)
    .map(({ line }) => line);
  const warning = await otherClientsWarning(otherClientsOf(stored.recordedOwner, use, lines));
  if (warning && ifOtherClients === 'refuse')
    throw new ApiError(409, OTHER_CLIENTS_CONFIG, warning);

  await sendAssignment(targets, configId);
  // A spare config is new to the line, even if the line has changed hands.
  const wasSpare = use.lines.length === 0 && !use.isDefault;
  if (client && wasSpare && (await storeFirstOwner(stored, client))) {
    await announceConfigChange(accountNumber, lines);
  }
  return { warning };
}

export async function removeFromRouter(caller: Principal, routerId: string): Promise<void> {
  const targets = await requireTargets(caller, [routerId]);
  if (!targets.routers[0]?.router.configId) {
    throw conflict("This router doesn't have a configuration assigned");
  }
  await sendAssignment(targets, null);
}

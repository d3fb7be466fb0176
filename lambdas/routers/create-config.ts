import { seesAllClients, type Principal } from '#shared/access/principal';
import { ApiError } from '#shared/api/errors';
import { auditCommand } from '../audit/audit-log';
import { loadFleet } from '../lines/read-model';
import { mayHaveTakenEffect } from '../starlink/errors';
import { clientOf, requireTargets, sendAssignment, type Targets } from './assign-config';
import { withinQuota } from './config-quota';
import { findConfig, markConfigsChanged, storeConfig, storeDecisions } from './config-store';
import type { StoredConfig } from './config-store';
import { confirmedCreate } from './confirmed-writes';
import { usageOf } from './fleet-routers';
import { controls, readDefaultConfigId } from './live-config';
import { newDocument } from './merge-config';
import { inSaveTurn, replaceContents, saveBy, type ConfigContents } from './replace-config';

/** Assigns a config that has just been written. A failure says that the writing did succeed. */
export async function assignWritten(targets: Targets, configId: string, done: 'created' | 'saved') {
  try {
    await sendAssignment(targets, configId);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const outcome = mayHaveTakenEffect(error) ? 'is unconfirmed' : 'failed';
    const message = `Configuration ${configId} was ${done}, but assigning it ${outcome}. ${error.message}`;
    throw new ApiError(error.status, error.code, message);
  }
}

export async function createAndAssign(
  targets: Targets,
  { nickname, document, decisions, audit }: ConfigContents,
): Promise<StoredConfig> {
  const { actor, starlink, accountNumber, routers } = targets;
  const [first] = routers;
  if (!first) throw new Error('A new config needs a router');
  const body = { nickname, routerConfigJson: JSON.stringify(document) };
  const entry = {
    actor,
    action: 'router_config.created' as const,
    subject: { type: 'router', id: first.router.routerId },
    accountNumber,
    ...audit,
  };
  const configId = await withinQuota(first.line.serviceLineNumber, () =>
    auditCommand(entry, () => confirmedCreate(starlink, accountNumber, body)),
  );
  const created = await storeConfig(accountNumber, { configId, ...body }, Date.now());
  const lastSave = saveBy(targets, created, document);
  const stored = await storeDecisions(created, { ...decisions, lastSave });
  await markConfigsChanged(accountNumber);
  await assignWritten(targets, configId, 'created');
  return stored;
}

/** The caller's own config, if these routers are on it and no others. A new one would orphan it. */
async function findReusable(caller: Principal, { starlink, accountNumber, routers }: Targets) {
  const [configId, ...others] = new Set(routers.map(({ router }) => router.configId));
  const stored = configId && others.length === 0 && (await findConfig({ accountNumber, configId }));
  if (!stored) return null;
  const defaultConfigId = await readDefaultConfigId(starlink, accountNumber);
  const use = usageOf(await loadFleet(), stored, defaultConfigId);
  return use.lines.length === routers.length && controls(caller, { stored, use })
    ? { stored, use }
    : null;
}

interface NewWifi {
  nickname: string;
  ssid: string;
  password: string;
}

export function newContents(targets: Targets, wifi: NewWifi): ConfigContents {
  const { nickname, ssid, password } = wifi;
  return {
    nickname,
    document: newDocument(ssid, password),
    decisions: { recordedOwner: clientOf(targets), leftoverSsids: [] },
    audit: { after: { nickname, ssid } },
  };
}

export async function createForRouters(
  caller: Principal,
  input: NewWifi & { routerIds: string[] },
): Promise<StoredConfig> {
  const targets = await requireTargets(caller, input.routerIds);
  const contents = newContents(targets, input);
  // Staff can go back to a config that no router uses. A client cannot, so loses nothing by reuse.
  const reusable = seesAllClients(caller) ? null : await findReusable(caller, targets);
  if (!reusable) return createAndAssign(targets, contents);

  const { configId } = reusable.stored;
  const stored = await inSaveTurn(`router-config#${configId}`, () =>
    replaceContents(targets, reusable, contents),
  );
  // The routers may have been given another on Starlink's website since the last sync.
  await assignWritten(targets, configId, 'saved');
  return stored;
}

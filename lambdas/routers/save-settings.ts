import type * as z from 'zod';
import type { Principal } from '#shared/access/principal';
import { ApiError, conflict, invalidField } from '#shared/api/errors';
import { BYPASS_LOCKED_MESSAGE, CONFIG_CHANGED } from '#shared/routers/contracts';
import type { EditableConfig, saveRouterSettings } from '#shared/routers/contracts';
import { nicknameFor } from '#shared/routers/nickname';
import { dangersOf } from '#shared/routers/settings';
import { MINUTE, SECOND } from '#shared/time/durations';
import { actorOf, auditCommand } from '../audit/audit-log';
import { inTurn } from '../platform/lease';
import { failedWith } from '../starlink/errors';
import { replaceConfig } from '../starlink/router-resources';
import { createAndAssign } from './assign-config';
import { readValues, usesPassword, type ConfigDocument } from './config-document';
import { storeConfig, storeDecisions, type StoredConfig } from './config-store';
import { dnsServersOf } from './dns-filters';
import { accessRouter, announceConfigChange, describeConfig } from './live-config';
import { readConfig, readConfigId, type LiveConfig, type RouterAccess } from './live-config';
import { mergeConfig } from './merge-config';
import { ownerOf, soleClient, STAFF } from './ownership';

type Input = z.output<typeof saveRouterSettings.input>;

const BYPASS_LOCK_MS = 3 * MINUTE;
/** Outlasts the function that holds it. */
const SAVE_LEASE_MS = 30 * SECOND;

interface Edit {
  document: ConfigDocument;
  hasNewPassword: boolean;
  bypassLockedUntil: number;
  audit: { before: Record<string, unknown>; after: Record<string, unknown> };
}

function changedMeanwhile(): ApiError {
  const message = 'Someone else changed this configuration after you opened it. Nothing was saved.';
  return new ApiError(409, CONFIG_CHANGED, message);
}

/** Starlink has no conditional write, so saves take turns from their read to their write. */
function inSaveTurn<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
  const busy = conflict('Someone else is saving this configuration. Try again in a moment.');
  return inTurn({ name, durationMs: SAVE_LEASE_MS, busy, tries: 10 }, work);
}

function checkSave(input: Input, shown: EditableConfig, document: ConfigDocument): void {
  const { settings, newPassword } = input;
  if (input.version !== shown.version) throw changedMeanwhile();
  if (settings.bypassMode !== shown.settings.bypassMode && shown.bypassLockSeconds > 0) {
    throw conflict(BYPASS_LOCKED_MESSAGE, { 'settings.bypassMode': BYPASS_LOCKED_MESSAGE });
  }
  const dangers = dangersOf(shown.settings, settings);
  if (dangers.length > 0 && !input.confirmDangerous) {
    throw invalidField('confirmDangerous', `Please confirm this change. ${dangers.join(' ')}`);
  }
  if (shown.sharing && !input.applyTo) {
    throw invalidField(
      'applyTo',
      'Choose whether to change every router on this configuration, or only this one',
    );
  }
  if (newPassword === undefined && shown.settings.ssid === '') {
    throw invalidField('newPassword', 'A new network needs a password');
  }
  if (shown.editMakesCopy && (newPassword === undefined || usesPassword(document, newPassword))) {
    throw invalidField(
      'newPassword',
      'This router gets its own configuration, which needs a new password',
    );
  }
}

function prepareEdit({ settings, newPassword }: Input, config: LiveConfig): Edit {
  const values = { ...settings, dnsServers: dnsServersOf(settings) };
  const document = mergeConfig(config.document, values, newPassword);
  const before = readValues(config.document);
  const hasNewPassword = newPassword !== undefined && !usesPassword(config.document, newPassword);
  return {
    document,
    hasNewPassword,
    bypassLockedUntil:
      settings.bypassMode === before.bypassMode
        ? config.stored.bypassLockedUntil
        : Date.now() + BYPASS_LOCK_MS,
    audit: { before, after: { ...readValues(document), passwordChanged: hasNewPassword } },
  };
}

/** The lock comes first, as a save that gets no answer may have reached the router all the same. */
async function underBypassLock(stored: StoredConfig, until: number, send: () => Promise<void>) {
  const { bypassLockedUntil } = stored;
  if (until === bypassLockedUntil) return send();
  await storeDecisions(stored, { bypassLockedUntil: until });
  try {
    await send();
  } catch (error) {
    if (failedWith(error, 'refused', 'rate_limited', 'credentials')) {
      await storeDecisions(stored, { bypassLockedUntil });
    }
    throw error;
  }
}

async function saveInPlace(
  access: RouterAccess,
  config: LiveConfig,
  edit: Edit,
): Promise<LiveConfig> {
  const { accountNumber, configId, outline } = config.stored;
  const { document, bypassLockedUntil } = edit;
  const body = { nickname: outline.nickname, routerConfigJson: JSON.stringify(document) };
  const entry = {
    actor: actorOf(access.caller),
    action: 'router_config.updated' as const,
    subject: { type: 'router_config', id: configId },
    accountNumber,
    ...edit.audit,
  };
  await underBypassLock(config.stored, bypassLockedUntil, () =>
    auditCommand(entry, () => replaceConfig(access.starlink, configId, body)),
  );
  await storeConfig(accountNumber, { configId, ...body }, Date.now());
  const stored = await storeDecisions(config.stored, {
    bypassLockedUntil,
    ...(edit.hasNewPassword && { recordedOwner: soleClient(config.use) }),
  });
  await announceConfigChange(accountNumber, config.use.lines);
  return { stored, document, use: config.use };
}

async function saveAsCopy(
  access: RouterAccess,
  config: LiveConfig,
  edit: Edit,
): Promise<LiveConfig> {
  const { line } = access;
  // Staff may keep a shared password. Then neither config can become a client's, who could read it.
  const keepsSharedPassword =
    !edit.hasNewPassword && !ownerOf(config.stored.recordedOwner, config.use);
  if (keepsSharedPassword) await storeDecisions(config.stored, { recordedOwner: STAFF });
  const stored = await createAndAssign(
    { ...access, accountNumber: line.accountNumber, routers: [access] },
    {
      ...edit,
      nickname: nicknameFor(line.nickname ?? line.serviceLineNumber),
      recordedOwner: keepsSharedPassword ? STAFF : line.clientId,
    },
  );
  return { stored, document: edit.document, use: { lines: [line], isDefault: false } };
}

export async function saveSettings(input: Input, caller: Principal): Promise<EditableConfig> {
  const access = await accessRouter(caller, input.routerId);
  return inSaveTurn(`router#${access.router.routerId}`, async () => {
    const configId = await readConfigId(access);
    if (!configId) throw changedMeanwhile();
    return inSaveTurn(`router-config#${configId}`, async () => {
      const config = await readConfig(access, configId);
      const shown = describeConfig(caller, config);
      checkSave(input, shown, config.document);
      const makesCopy = shown.editMakesCopy || (shown.sharing && input.applyTo === 'this_router');
      const save = makesCopy ? saveAsCopy : saveInPlace;
      const current = { ...access, router: { ...access.router, configId } };
      return describeConfig(caller, await save(current, config, prepareEdit(input, config)));
    });
  });
}

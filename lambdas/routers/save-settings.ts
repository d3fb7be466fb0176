import type * as z from 'zod';
import { actingOn, idOf, type Principal } from '#shared/access/principal';
import { ApiError, conflict, invalidField, notFound } from '#shared/api/errors';
import { isSameDevice } from '#shared/fleet/ids';
import { BYPASS_LOCKED_MESSAGE, CONFIG_CHANGED } from '#shared/routers/contracts';
import type { EditableConfig, saveRouterSettings } from '#shared/routers/contracts';
import { nicknameFor } from '#shared/routers/nickname';
import { dangersOf } from '#shared/routers/settings';
import { MINUTE } from '#shared/time/durations';
import { actorOf } from '../audit/audit-log';
import type { Line } from '../lines/line';
import { loadFleet } from '../lines/read-model';
import { starlinkForUser } from '../starlink/client';
import type { Targets } from './assign-config';
import { readOtherNetworks, readValues, usesPassword } from './config-document';
import type { ConfigDocument } from './config-document';
import { storeDecisions, versionOf } from './config-store';
import { readLineRouters } from './confirm-placed';
import { assignWritten, createAndAssign } from './create-config';
import { dnsServersOf } from './dns-filters';
import { requireRouter, usageOf } from './fleet-routers';
import { describeConfig, readConfig, readConfigId, type LiveConfig } from './live-config';
import { mergeConfig, withoutNetworks } from './merge-config';
import { ownerOf, soleClient, STAFF } from './ownership';
import { inSaveTurn, replaceContents, type ConfigContents } from './replace-config';

type Input = z.output<typeof saveRouterSettings.input>;

const BYPASS_LOCK_MS = 3 * MINUTE;

interface Edit extends Omit<ConfigContents, 'nickname'> {
  hasNewPassword: boolean;
}

function changedMeanwhile(): ApiError {
  const message = 'Someone else changed this configuration after you opened it. Nothing was saved.';
  return new ApiError(409, CONFIG_CHANGED, message);
}

/** A save whose reply was lost leaves its form a version behind. Repeating it is no clash. */
function checkVersion(input: Input, caller: Principal, config: LiveConfig, edit: Edit): void {
  const { stored, document } = config;
  const version = versionOf(stored, document);
  if (input.version === version) return;
  const isCallers = stored.lastSave?.by === idOf(caller) && stored.lastSave.version === version;
  if (!isCallers) throw changedMeanwhile();
  if (versionOf(stored, edit.document) === version) return;
  const message =
    'An earlier save of yours took effect after you opened this. This one was not saved.';
  throw new ApiError(409, CONFIG_CHANGED, message);
}

function checkSave(input: Input, shown: EditableConfig, document: ConfigDocument): void {
  const { settings, newPassword } = input;
  if (settings.bypassMode !== shown.settings.bypassMode && shown.bypassLockSeconds > 0) {
    throw conflict(BYPASS_LOCKED_MESSAGE, { 'settings.bypassMode': BYPASS_LOCKED_MESSAGE });
  }
  const dangers = dangersOf(shown.settings, settings);
  if (dangers.length > 0 && !input.confirmDangerous) {
    throw invalidField('confirmDangerous', `Please confirm this change. ${dangers.join(' ')}`);
  }
  if (shown.sharing && shown.reachesOtherSites && !input.applyTo) {
    throw invalidField(
      'applyTo',
      'Choose whether to change every router on this configuration, or only this site or router',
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

function otherSsids(document: ConfigDocument): string[] {
  return readOtherNetworks(document).flatMap((network) => network.ssids);
}

function prepareEdit(input: Input, config: LiveConfig, shown: EditableConfig): Edit {
  const { settings, newPassword } = input;
  const values = { ...settings, dnsServers: dnsServersOf(settings) };
  const merged = mergeConfig(config.document, values, newPassword);
  const document = withoutNetworks(merged, input.removeNetworks);
  const before = { ...readValues(config.document), otherSsids: otherSsids(config.document) };
  const after = { ...readValues(document), otherSsids: otherSsids(document) };
  const hasNewPassword = newPassword !== undefined && !usesPassword(config.document, newPassword);
  const changesBypass = settings.bypassMode !== before.bypassMode;
  return {
    document,
    hasNewPassword,
    decisions: {
      bypassLockedUntil: changesBypass
        ? Date.now() + BYPASS_LOCK_MS
        : config.stored.bypassLockedUntil,
      leftoverSsids: shown.isInherited ? after.otherSsids : [],
    },
    audit: { before, after: { ...after, passwordChanged: hasNewPassword } },
  };
}

/** Whether changing the config itself would reach routers that the caller did not mean, or may not. */
function needsCopy({ applyTo }: Input, shown: EditableConfig): boolean {
  if (shown.editMakesCopy) return true;
  if (applyTo === 'all') return false;
  return applyTo === 'this_router' ? shown.sharing !== null : shown.reachesOtherSites;
}

/** Those of the targets that are on another config, or none, are put on this one. */
async function saveInPlace(targets: Targets, config: LiveConfig, edit: Edit) {
  const { configId, outline } = config.stored;
  const owner = edit.hasNewPassword && { recordedOwner: soleClient(config.use) };
  const stored = await replaceContents(targets, config, {
    ...edit,
    nickname: outline.nickname,
    decisions: { ...edit.decisions, ...owner },
  });
  const routers = targets.routers.filter(({ router }) => router.configId !== configId);
  if (routers.length > 0) await assignWritten({ ...targets, routers }, configId, 'saved');
  return stored;
}

async function saveAsCopy(targets: Targets, config: LiveConfig, edit: Edit, line: Line) {
  // Staff may keep a shared password. Then neither config can become a client's, who could read it.
  const keepsSharedPassword =
    !edit.hasNewPassword && !ownerOf(config.stored.recordedOwner, config.use);
  if (keepsSharedPassword) await storeDecisions(config.stored, { recordedOwner: STAFF });
  return createAndAssign(targets, {
    ...edit,
    nickname: nicknameFor(line.nickname ?? line.serviceLineNumber),
    decisions: { ...edit.decisions, recordedOwner: keepsSharedPassword ? STAFF : line.clientId },
  });
}

/** The routers that a save is for, as Starlink lists them now. */
async function targetsOf(input: Input, caller: Principal, line: Line): Promise<Targets> {
  const { accountNumber } = line;
  const starlink = starlinkForUser(accountNumber, caller);
  const site = await readLineRouters(starlink, line);
  const own = site.filter(({ router }) => isSameDevice(router.routerId, input.routerId));
  if (own.length === 0) throw notFound('Router');
  const routers = input.applyTo === 'this_router' ? own : site;
  return { actor: actorOf(actingOn(caller, line)), starlink, accountNumber, routers };
}

export async function saveSettings(input: Input, caller: Principal): Promise<EditableConfig> {
  const placed = requireRouter(await loadFleet(), caller, input.routerId);
  const { line } = placed;
  return inSaveTurn(`site-wifi#${line.serviceLineNumber}`, async () => {
    const targets = await targetsOf(input, caller, line);
    const access = { ...placed, caller, starlink: targets.starlink };
    const configId = await readConfigId(access);
    if (!configId) throw changedMeanwhile();
    return inSaveTurn(`router-config#${configId}`, async () => {
      const config = await readConfig(access, configId);
      const shown = describeConfig(caller, line, config);
      const edit = prepareEdit(input, config, shown);
      checkVersion(input, caller, config, edit);
      checkSave(input, shown, config.document);
      const joining = input.applyTo === 'all' ? { ...targets, routers: [] } : targets;
      const stored = needsCopy(input, shown)
        ? await saveAsCopy(targets, config, edit, line)
        : await saveInPlace(joining, config, edit);
      const use = usageOf(await loadFleet(), stored, config.use.isDefault ? configId : null);
      return describeConfig(caller, line, { stored, document: edit.document, use });
    });
  });
}

import { conflict } from '#shared/api/errors';
import { SECOND } from '#shared/time/durations';
import { auditCommand } from '../audit/audit-log';
import { inTurn } from '../platform/lease';
import { mayHaveTakenEffect } from '../starlink/errors';
import type { Targets } from './assign-config';
import type { ConfigDocument } from './config-document';
import { storeConfig, storeDecisions, versionOf } from './config-store';
import type { Decisions, StoredConfig } from './config-store';
import { confirmedReplace } from './confirmed-writes';
import { announceConfigChange, type LiveConfig } from './live-config';

/** Outlasts the function that holds it. */
const SAVE_LEASE_MS = 30 * SECOND;

/** What a config is to hold, and what the portal records about it once it does. */
export interface ConfigContents {
  nickname: string | null;
  document: ConfigDocument;
  decisions: Decisions;
  /** For the audit log, so without the password. */
  audit: { before?: Record<string, unknown>; after: Record<string, unknown> };
}

/** Starlink has no conditional write, so saves take turns from their read to their write. */
export function inSaveTurn<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
  const busy = conflict('Someone else is saving this configuration. Try again in a moment.');
  return inTurn({ name, durationMs: SAVE_LEASE_MS, busy, tries: 10 }, work);
}

export function saveBy({ actor }: Targets, stored: StoredConfig, document: ConfigDocument) {
  return { by: actor.userId ?? actor.keyId ?? null, version: versionOf(stored, document) };
}

/** Overwrites a config, for every router on it. Call it in the config's turn. */
export async function replaceContents(
  targets: Targets,
  { stored, use }: Omit<LiveConfig, 'document'>,
  { nickname, document, decisions, audit }: ConfigContents,
): Promise<StoredConfig> {
  const { accountNumber, configId, bypassLockedUntil, lastSave } = stored;
  const body = { nickname, routerConfigJson: JSON.stringify(document) };
  const entry = {
    actor: targets.actor,
    action: 'router_config.updated' as const,
    subject: { type: 'router_config', id: configId },
    accountNumber,
    ...audit,
  };
  // These come first, as a save that gets no answer may have reached the router all the same.
  await storeDecisions(stored, {
    bypassLockedUntil: decisions.bypassLockedUntil ?? bypassLockedUntil,
    lastSave: saveBy(targets, stored, document),
  });
  try {
    await auditCommand(entry, () => confirmedReplace(targets.starlink, configId, body));
  } catch (error) {
    if (!mayHaveTakenEffect(error)) await storeDecisions(stored, { bypassLockedUntil, lastSave });
    throw error;
  }
  await storeConfig(accountNumber, { configId, ...body }, Date.now());
  const saved = await storeDecisions(stored, decisions);
  await announceConfigChange(accountNumber, use.lines);
  return saved;
}

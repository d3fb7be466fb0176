import { createHmac, randomUUID } from 'node:crypto';
import * as z from 'zod';
import { hasNoBands } from '#shared/routers/settings';
import { MINUTE } from '#shared/time/durations';
import { Cache } from '../platform/cache';
import { ConditionFailed, succeeds } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';
import { EXISTS, IS_NEW } from '../platform/tables';
import type { StarlinkConfig } from '../starlink/router-resources';
import { canonicalJson, type ConfigDocument } from './config-document';
import { parseDocument, readPasswords, readSsids, readValues } from './config-document';

/** All that is kept of a config's contents. */
const outlineSchema = z.object({
  nickname: z.string().nullable(),
  ssids: z.array(z.string()),
  ssid: z.string(),
  ssid5Ghz: z.string().nullable(),
  dnsServers: z.array(z.string()),
  hasPassword: z.boolean(),
  turnsWifiOff: z.boolean(),
});

const storedConfigSchema = z.object({
  accountNumber: z.string(),
  configId: z.string(),
  outline: outlineSchema,
  readAt: z.number(),
  /** A client's id, `STAFF`, or null while undecided. `ownerOf` says who owns it now. */
  recordedOwner: z.string().nullable().default(null),
  bypassLockedUntil: z.number().default(0),
  /** Further networks that came from another client, and outlived the first one's new password. */
  leftoverSsids: z.array(z.string()).default([]),
  /** The last save that was sent, so that its sender is not told that someone else made it. */
  lastSave: z.object({ by: z.string().nullable(), version: z.string() }).nullable().default(null),
  /** Keys the version that browsers get, so that nobody can test password guesses against it. */
  versionKey: z.string(),
});
export type StoredConfig = z.infer<typeof storedConfigSchema>;

const accountStateSchema = z.object({
  accountNumber: z.string(),
  /** Rises after any change to the account's configs, so that cached lists reload. */
  version: z.int().default(0),
  defaultConfigId: z.string().nullable().default(null),
  syncedAt: z.number().nullable().default(null),
});
type AccountState = z.infer<typeof accountStateSchema>;

type ConfigRef = Pick<StoredConfig, 'accountNumber' | 'configId'>;

const configs = defineEntity({
  name: 'Router config',
  pk: 'ROUTER_CONFIGS#{accountNumber}',
  sk: '{configId}',
  schema: storedConfigSchema,
  bound: "One config's nickname, network names and DNS servers, and not its document",
});

const accountStates = defineEntity({
  name: "State of an account's router configs",
  pk: 'ROUTER_CONFIGS',
  sk: '{accountNumber}',
  schema: accountStateSchema,
  onlyInKey: ['accountNumber'],
  bound: 'A counter, a config id and a time',
});

function setClause(fields: object): string {
  return `SET ${Object.keys(fields)
    .map((name) => `#${name} = :${name}`)
    .join(', ')}`;
}

export function outlineOf({ nickname, routerConfigJson }: StarlinkConfig): StoredConfig['outline'] {
  const document = parseDocument(routerConfigJson) ?? {};
  const values = readValues(document);
  return outlineSchema.parse({
    ...values,
    nickname,
    ssids: readSsids(document),
    hasPassword: Object.values(readPasswords(document)).some(Boolean),
    turnsWifiOff: values.bypassMode || hasNoBands(values),
  });
}

export function versionOf({ versionKey }: StoredConfig, document: ConfigDocument): string {
  return createHmac('sha256', versionKey).update(canonicalJson(document)).digest('hex');
}

export function findConfig(ref: ConfigRef): Promise<StoredConfig | null> {
  return configs.get(ref);
}

export function queryConfigs(accountNumber: string): Promise<StoredConfig[]> {
  return configs.query({ accountNumber });
}

export type Decisions = Partial<
  Pick<StoredConfig, 'recordedOwner' | 'bypassLockedUntil' | 'leftoverSsids' | 'lastSave'>
>;

/** Stores a config's outline as of `readAt`, unless a later one is stored. */
export async function storeConfig(
  accountNumber: string,
  config: StarlinkConfig,
  readAt: number,
): Promise<StoredConfig> {
  const ref = { accountNumber, configId: config.configId };
  const fields = { ...ref, outline: outlineOf(config), readAt };
  try {
    return await configs.update(
      ref,
      `${setClause(fields)}, #versionKey = if_not_exists(#versionKey, :versionKey)`,
      {
        condition: `${IS_NEW} OR #readAt <= :readAt`,
        values: { ...fields, versionKey: randomUUID() },
      },
    );
  } catch (error) {
    const later = error instanceof ConditionFailed && (await findConfig(ref));
    if (!later) throw error;
    return later;
  }
}

export function storeDecisions(ref: ConfigRef, decisions: Decisions): Promise<StoredConfig> {
  const guard = { condition: EXISTS, values: decisions };
  return configs.update(ref, setClause(decisions), guard);
}

/** Records an owner where there is none yet. */
export function storeFirstOwner(ref: ConfigRef, owner: string): Promise<boolean> {
  return succeeds(
    configs.set(
      ref,
      { recordedOwner: owner },
      {
        condition: `${EXISTS} AND (attribute_not_exists(#recordedOwner) OR #recordedOwner = :none)`,
        values: { none: null },
      },
    ),
  );
}

export function deleteConfigs(refs: ConfigRef[]): Promise<void> {
  return configs.deleteAll(refs);
}

export async function readAccountState(accountNumber: string): Promise<AccountState> {
  const state = await accountStates.get({ accountNumber });
  return state ?? accountStateSchema.parse({ accountNumber });
}

export async function storeAccountState(
  accountNumber: string,
  fields: Partial<Pick<AccountState, 'defaultConfigId' | 'syncedAt'>>,
): Promise<void> {
  await accountStates.set({ accountNumber }, fields);
}

export async function markConfigsChanged(accountNumber: string): Promise<void> {
  await accountStates.update({ accountNumber }, 'ADD #version :one', { values: { one: 1 } });
}

const cache = new Cache<Map<string, StoredConfig>>(10 * MINUTE);

async function readConfigsById(accountNumber: string) {
  return new Map((await queryConfigs(accountNumber)).map((each) => [each.configId, each]));
}

/** Every account's configs by id, for lists. A warm function pays one small query. */
export async function loadConfigs() {
  const load = async (state: AccountState) => {
    const { accountNumber, version } = state;
    const byId = await cache.get(accountNumber, () => readConfigsById(accountNumber), version);
    return [accountNumber, { ...state, configs: byId }] as const;
  };
  const states = await accountStates.query({});
  return new Map(await Promise.all(states.map(load)));
}

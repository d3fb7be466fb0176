import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { hasNoBands } from '#shared/routers/settings';
import { ConditionFailed, succeeds } from '../platform/dynamo';
import { EXISTS, IS_NEW, mainTable } from '../platform/tables';
import type { StarlinkConfig } from '../starlink/router-resources';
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
  /** Keys the version that browsers get, so that nobody can test password guesses against it. */
  versionKey: z.string(),
});
export type StoredConfig = z.infer<typeof storedConfigSchema>;

const accountStateSchema = z.object({
  sk: z.string(),
  /** Rises after any change to the account's configs, so that cached lists reload. */
  version: z.int().default(0),
  defaultConfigId: z.string().nullable().default(null),
  syncedAt: z.number().nullable().default(null),
});
type AccountState = z.infer<typeof accountStateSchema>;

type ConfigRef = Pick<StoredConfig, 'accountNumber' | 'configId'>;

function keyOf({ accountNumber, configId }: ConfigRef) {
  return { pk: `ROUTER_CONFIGS#${accountNumber}`, sk: configId };
}

function stateKey(accountNumber: string) {
  return { pk: 'ROUTER_CONFIGS', sk: accountNumber };
}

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

export function findConfig(ref: ConfigRef): Promise<StoredConfig | null> {
  return mainTable.get(keyOf(ref), storedConfigSchema);
}

export function queryConfigs(accountNumber: string): Promise<StoredConfig[]> {
  return mainTable.query({ pk: `ROUTER_CONFIGS#${accountNumber}` }, storedConfigSchema);
}

type Decisions = Partial<Pick<StoredConfig, 'recordedOwner' | 'bypassLockedUntil'>>;

/** Stores a config's outline as of `readAt`, unless a later one is stored. */
export async function storeConfig(
  accountNumber: string,
  config: StarlinkConfig,
  readAt: number,
): Promise<StoredConfig> {
  const ref = { accountNumber, configId: config.configId };
  const fields = { ...ref, outline: outlineOf(config), readAt };
  try {
    const item = await mainTable.update(
      keyOf(ref),
      `${setClause(fields)}, #versionKey = if_not_exists(#versionKey, :versionKey)`,
      {
        condition: `${IS_NEW} OR #readAt <= :readAt`,
        values: { ...fields, versionKey: randomUUID() },
      },
    );
    return storedConfigSchema.parse(item);
  } catch (error) {
    const later = error instanceof ConditionFailed && (await findConfig(ref));
    if (!later) throw error;
    return later;
  }
}

export async function storeDecisions(ref: ConfigRef, decisions: Decisions): Promise<StoredConfig> {
  const guard = { condition: EXISTS, values: decisions };
  return storedConfigSchema.parse(await mainTable.update(keyOf(ref), setClause(decisions), guard));
}

/** Records an owner where there is none yet. */
export function storeFirstOwner(ref: ConfigRef, owner: string): Promise<boolean> {
  return succeeds(
    mainTable.update(keyOf(ref), 'SET #recordedOwner = :owner', {
      condition: `${EXISTS} AND (attribute_not_exists(#recordedOwner) OR #recordedOwner = :none)`,
      values: { owner, none: null },
    }),
  );
}

export function deleteConfigs(refs: ConfigRef[]): Promise<void> {
  return mainTable.deleteAll(refs.map(keyOf));
}

export async function readAccountState(accountNumber: string): Promise<AccountState> {
  const state = await mainTable.get(stateKey(accountNumber), accountStateSchema);
  return state ?? accountStateSchema.parse({ sk: accountNumber });
}

export async function storeAccountState(
  accountNumber: string,
  fields: Partial<Pick<AccountState, 'defaultConfigId' | 'syncedAt'>>,
): Promise<void> {
  await mainTable.update(stateKey(accountNumber), setClause(fields), { values: fields });
}

export async function markConfigsChanged(accountNumber: string): Promise<void> {
  await mainTable.update(stateKey(accountNumber), 'ADD #version :one', { values: { one: 1 } });
}

const cache = new Map<string, { version: number; configs: Map<string, StoredConfig> }>();

/** Every account's configs by id, for lists. A warm function pays one small query. */
export async function loadConfigs() {
  const load = async (state: AccountState) => {
    let cached = cache.get(state.sk);
    if (cached?.version !== state.version) {
      const configs = new Map((await queryConfigs(state.sk)).map((each) => [each.configId, each]));
      cached = { version: state.version, configs };
      cache.set(state.sk, cached);
    }
    return [state.sk, { ...state, configs: cached.configs }] as const;
  };
  const states = await mainTable.query({ pk: 'ROUTER_CONFIGS' }, accountStateSchema);
  return new Map(await Promise.all(states.map(load)));
}

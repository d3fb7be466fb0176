import * as z from 'zod';
import type { OtherNetwork } from '#shared/routers/contracts';

const passphraseSchema = z.looseObject({ password: z.string().nullish() }).nullish();

const serviceSetSchema = z.looseObject({
  ssid: z.string().nullish(),
  band: z.string().nullish(),
  authWpa2: passphraseSchema,
  authWpa3: passphraseSchema,
  authWpa2Wpa3: passphraseSchema,
});
export type ServiceSet = z.infer<typeof serviceSetSchema>;

const forwardRuleSchema = z.looseObject({
  domains: z.array(z.string()).nullish(),
  serverAddresses: z.array(z.string()).nullish(),
});

const networkSchema = z.looseObject({
  basicServiceSets: z.array(serviceSetSchema).nullish(),
  dnsForwardRules: z.array(forwardRuleSchema).nullish(),
  landing: z.string().nullish(),
});
export type Network = z.infer<typeof networkSchema>;

/** Starlink publishes no schema for a config, so every level keeps the keys that it does not name. */
const documentSchema = z.looseObject({
  networks: z.array(networkSchema).nullish(),
  nameservers: z.array(z.string()).nullish(),
});
export type ConfigDocument = z.infer<typeof documentSchema>;

export const PASSPHRASE_KEYS = ['authWpa2', 'authWpa3', 'authWpa2Wpa3'] as const;
export const SWITCHES = {
  bypassMode: 'applyBypassMode',
  disable2ghz: 'applyDisable2ghz',
  disable5ghz: 'applyDisable5ghz',
  disable5ghzHigh: 'applyDisable5ghzHigh',
};

/** Null where it cannot be read. The parser's error is dropped, as it may quote a password. */
export function parseDocument(json: string | null): ConfigDocument | null {
  try {
    return documentSchema.parse(JSON.parse(json ?? '{}'));
  } catch {
    return null;
  }
}

export function is5Ghz(set: ServiceSet): boolean {
  return set.band?.startsWith('RF_5GHZ') ?? false;
}

export function isForEveryDomain({ domains }: z.infer<typeof forwardRuleSchema>): boolean {
  return !domains?.length || domains.some((domain) => ['.', '*', ''].includes(domain));
}

/** The settings are those of the first network. The others can only be removed. */
function mainSets(document: ConfigDocument) {
  const all = document.networks?.[0]?.basicServiceSets ?? [];
  return { all, low: all.find((set) => !is5Ghz(set)) ?? all[0], high: all.find(is5Ghz) };
}

function passwordOf(set: ServiceSet | undefined): string | null {
  return PASSPHRASE_KEYS.map((key) => set?.[key]?.password).find(Boolean) ?? null;
}

export function readPasswords(document: ConfigDocument) {
  const { low, high } = mainSets(document);
  const password = passwordOf(low);
  return { password, password5Ghz: passwordOf(high) === password ? null : passwordOf(high) };
}

export function usesPassword(document: ConfigDocument, password: string): boolean {
  const sets = document.networks?.flatMap((network) => network.basicServiceSets ?? []);
  return sets?.some((set) => passwordOf(set) === password) ?? false;
}

export function readSsids(document: ConfigDocument): string[] {
  const sets = document.networks?.flatMap((network) => network.basicServiceSets ?? []);
  return [...new Set(sets?.flatMap((set) => set.ssid || []))];
}

/** The servers of a network's forward rule for every domain. */
export function forwardedTo(network: Network | undefined): string[] {
  return network?.dnsForwardRules?.find(isForEveryDomain)?.serverAddresses ?? [];
}

export function readNameservers(document: ConfigDocument): string[] {
  return document.applyNameservers === false ? [] : (document.nameservers ?? []);
}

export function readOtherNetworks(document: ConfigDocument): OtherNetwork[] {
  const all = (document.networks ?? []).map((network, position) => {
    const sets = network.basicServiceSets ?? [];
    return {
      position,
      ssids: readSsids({ networks: [network] }),
      isGuest: network.guest === true,
      isHidden: sets.some((set) => set.hidden === true),
      isOpen: sets.some((set) => Boolean(set.authOpen ?? set.authOpenEncrypted)),
      hasOwnDns: forwardedTo(network).length > 0,
    };
  });
  return all.slice(1);
}

/** The same text for the same settings: Starlink may reorder keys, and leave out empty values. */
export function canonicalJson(document: ConfigDocument): string {
  return JSON.stringify(document, (_key, value: unknown) => {
    if (Array.isArray(value)) return value.length > 0 ? value : undefined;
    if (typeof value !== 'object' || value === null) return value || undefined;
    return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
  });
}

/** The settings as a config holds them: with DNS servers, where the form has a filter's name. */
export function readValues(document: ConfigDocument) {
  const network = document.networks?.[0];
  const { all, low, high } = mainSets(document);
  const nameservers = readNameservers(document);
  const isOn = (name: keyof typeof SWITCHES) =>
    document[name] === true && document[SWITCHES[name]] !== false;
  return {
    ssid: low?.ssid ?? '',
    ssid5Ghz: high?.ssid && high.ssid !== low?.ssid ? high.ssid : null,
    hiddenSsid: all.some((set) => set.hidden === true),
    disable2ghz: isOn('disable2ghz'),
    disable5ghz: isOn('disable5ghz'),
    disable5ghzHigh: isOn('disable5ghzHigh'),
    bypassMode: isOn('bypassMode'),
    dnsServers: nameservers.length > 0 ? nameservers : forwardedTo(network),
    landingPageUrl: network?.landing ?? '',
  };
}
export type ConfigValues = ReturnType<typeof readValues>;

import { isDeepStrictEqual } from 'node:util';
import { is5Ghz, isForEveryDomain, PASSPHRASE_KEYS, readValues, SWITCHES } from './config-document';
import { forwardedTo, readNameservers } from './config-document';
import type { ConfigDocument, ConfigValues, Network, ServiceSet } from './config-document';

function setPassword(set: ServiceSet, password: string): void {
  const key = PASSPHRASE_KEYS.find((each) => set[each]) ?? 'authWpa2';
  // An entry has one kind of authentication.
  delete set.authOpen;
  delete set.authOpenEncrypted;
  delete set.authRadius;
  set[key] = { ...set[key], password };
}

function setNames(sets: ServiceSet[], { ssid, ssid5Ghz }: ConfigValues): void {
  if (sets.length === 0 || ssid5Ghz !== null) {
    for (const band of ['RF_2GHZ', 'RF_5GHZ']) {
      if (!sets.some((set) => set.band === band)) sets.push({ ...structuredClone(sets[0]), band });
    }
  }
  for (const set of sets) set.ssid = is5Ghz(set) ? (ssid5Ghz ?? ssid) : ssid;
}

/** A forward rule for every domain would compete with the servers, so it goes. */
function setDnsServers(document: ConfigDocument, network: Network, nameservers: string[]): void {
  Object.assign(document, { nameservers, applyNameservers: true });
  network.dnsForwardRules &&= network.dnsForwardRules.filter((rule) => !isForEveryDomain(rule));
}

/** The document with these values. Only those that differ are written; all else stays as it is. */
export function mergeConfig(
  original: ConfigDocument,
  values: ConfigValues,
  newPassword?: string,
): ConfigDocument {
  const before = readValues(original);
  const changed = (name: keyof ConfigValues) => !isDeepStrictEqual(values[name], before[name]);
  const document = structuredClone(original);
  const network = ((document.networks ??= [])[0] ??= {});
  const sets = (network.basicServiceSets ??= []);

  if (changed('ssid') || changed('ssid5Ghz')) setNames(sets, values);
  for (const set of sets) {
    if (changed('hiddenSsid')) set.hidden = values.hiddenSsid;
    if (newPassword !== undefined) setPassword(set, newPassword);
  }
  // Routers are not known to honour a filter in a forward rule, so any save moves it.
  const isOnlyForwarded = forwardedTo(network).length > 0 && readNameservers(original).length === 0;
  if (changed('dnsServers') || isOnlyForwarded) setDnsServers(document, network, values.dnsServers);
  if (changed('landingPageUrl')) network.landing = values.landingPageUrl;
  for (const name of ['bypassMode', 'disable2ghz', 'disable5ghz', 'disable5ghzHigh'] as const) {
    if (changed(name)) Object.assign(document, { [name]: values[name], [SWITCHES[name]]: true });
  }
  return { ...document, setupComplete: true, applyNetworks: true };
}

export function withoutNetworks(document: ConfigDocument, positions: number[]): ConfigDocument {
  const networks = document.networks?.filter((_, position) => !positions.includes(position));
  return { ...document, networks };
}

export function newDocument(ssid: string, password: string): ConfigDocument {
  return mergeConfig({}, { ...readValues({}), ssid }, password);
}

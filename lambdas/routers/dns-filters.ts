import * as z from 'zod';
import type { RouterSettings } from '#shared/routers/settings';
import { setting } from '../platform/settings';

type DnsChoice = Pick<RouterSettings, 'dnsFiltering' | 'customDnsAddresses'>;

const addresses = z.array(z.string());
const filtersSchema = z.object({ malware: addresses, malwareAndAdult: addresses });

function presets() {
  const { malware, malwareAndAdult } = filtersSchema.parse(JSON.parse(setting('DNS_FILTERS')));
  return { none: [], malware, malware_adult: malwareAndAdult };
}

export function dnsChoiceOf(servers: string[]): DnsChoice {
  const asSet = (list: string[]) => list.toSorted().join().toLowerCase();
  const known = presets();
  const preset = (['none', 'malware', 'malware_adult'] as const).find(
    (name) => asSet(known[name]) === asSet(servers),
  );
  return { dnsFiltering: preset ?? 'custom', customDnsAddresses: preset ? [] : servers };
}

export function dnsServersOf({ dnsFiltering, customDnsAddresses }: DnsChoice): string[] {
  if (dnsFiltering !== 'custom') return presets()[dnsFiltering];
  return [...new Set(customDnsAddresses.filter(Boolean))];
}

import type { RouterSettings } from '#shared/routers/settings';

export const DNS_LABELS = {
  none: 'No filtering',
  malware: 'Malware protection',
  malware_adult: 'Malware and adult content',
  custom: 'Custom DNS servers',
};

/** Cloudflare's and Google's public resolvers, which filter nothing. */
const UNFILTERED = [
  ['1.1.1.1', '1.0.0.1', '2606:4700:4700::1111', '2606:4700:4700::1001'],
  ['8.8.8.8', '8.8.4.4', '2001:4860:4860::8888', '2001:4860:4860::8844'],
];

export function filteringLabel(
  dns: Pick<RouterSettings, 'dnsFiltering' | 'customDnsAddresses'>,
): string {
  const isUnfiltered =
    dns.dnsFiltering === 'custom' &&
    UNFILTERED.some((set) => set.toSorted().join() === dns.customDnsAddresses.toSorted().join());
  return DNS_LABELS[isUnfiltered ? 'none' : dns.dnsFiltering];
}

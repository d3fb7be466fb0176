import { lookup } from 'node:dns';
import type { LookupFunction } from 'node:net';
import ipaddr from 'ipaddr.js';
import { optionalSetting } from '../platform/settings';

const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');
const NOT_PUBLIC = 'A webhook must be at a public address';

export function isPublicAddress(text: string): boolean {
  if (!ipaddr.isValid(text)) return false;
  const address = ipaddr.parse(text);
  return address.range() === 'unicast' && (address.kind() === 'ipv4' || address.match(GLOBAL_IPV6));
}

/** The one origin that needs to be neither https nor public. The stack never sets it. */
export function isTestReceiver(url: URL): boolean {
  return url.origin === optionalSetting('WEBHOOK_TEST_ORIGIN');
}

/** What can be told from the text alone. A host name is judged by `publicLookup`, on connecting. */
export function webhookProblem(address: string): string | null {
  if (!URL.canParse(address)) return 'Enter an address, such as https://example.com/hook';
  const url = new URL(address);
  if (isTestReceiver(url)) return null;
  if (url.protocol !== 'https:') return 'A webhook must use https';
  if (url.username || url.password) return 'Leave the user name and password out of the address';
  const host = url.hostname.replace(/^\[|\]$/g, '');
  return ipaddr.isValid(host) && !isPublicAddress(host) ? NOT_PUBLIC : null;
}

/** The socket connects to the very addresses checked here, so a second DNS answer cannot differ. */
export const publicLookup: LookupFunction = (hostname, options, callback) => {
  lookup(hostname, { ...options, all: true }, (error, addresses) => {
    if (error) return callback(error, []);
    const [first] = addresses;
    if (!first || !addresses.every(({ address }) => isPublicAddress(address))) {
      return callback(new Error(NOT_PUBLIC), []);
    }
    return options.all ? callback(null, addresses) : callback(null, first.address, first.family);
  });
};

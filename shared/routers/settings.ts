import * as z from 'zod';

export const MAX_NICKNAME = 30;
export const MAX_DNS_ADDRESSES = 4;
export const SPLIT_SUFFIX = '_5GHz';

function byteLength(text: string): number {
  return new TextEncoder().encode(text).length;
}

/** WiFi limits are in bytes of UTF-8, so a short text in another script can still be too long. */
function wifiText(what: string, maxBytes: number, tooLong: string) {
  return z
    .string(`${what} is required`)
    .max(maxBytes, { message: tooLong, abort: true })
    .refine(
      (text) => byteLength(text) <= maxBytes,
      `${tooLong}. Emoji and accented letters count as 2 to 4 each.`,
    )
    .refine((text) => !/[\p{Cc}\p{Cs}]/u.test(text), `${what} cannot contain control characters`);
}

const ssidSchema = wifiText('SSID', 32, 'SSID must be at most 32 characters').refine(
  (ssid) => ssid.trim() !== '',
  'SSID is required',
);

export const passwordSchema = wifiText(
  'Password',
  63,
  'Password must be at most 63 characters',
).refine((password) => [...password].length >= 8, 'Password must be at least 8 characters');

export const newConfigSchema = z.object({
  nickname: z
    .string('Nickname is required')
    .trim()
    .min(1, 'Nickname is required')
    .refine((text) => [...text].length <= MAX_NICKNAME, 'Nickname must be at most 30 characters'),
  ssid: ssidSchema,
  password: passwordSchema,
});

/** What the portal reads from a config. Anything goes, as other tools write configs too. */
export const settingsSchema = z.object({
  ssid: z.string(),
  ssid5Ghz: z.string().nullable().describe('Null while both bands share `ssid`'),
  hiddenSsid: z.boolean(),
  disable2ghz: z.boolean(),
  disable5ghz: z.boolean(),
  disable5ghzHigh: z.boolean(),
  bypassMode: z.boolean(),
  dnsFiltering: z.enum(['none', 'malware', 'malware_adult', 'custom']),
  customDnsAddresses: z.array(z.string()),
  landingPageUrl: z.string(),
});
export type RouterSettings = z.infer<typeof settingsSchema>;

const ipAddressSchema = z.union([z.ipv4(), z.ipv6()]);
const webAddressSchema = z.url({ protocol: /^https?$/ });

export const validSettingsSchema = settingsSchema
  .extend({
    ssid: ssidSchema,
    ssid5Ghz: ssidSchema.nullable(),
    customDnsAddresses: z
      .array(z.string().trim().max(64, 'Please enter a valid IPv4 or IPv6 address'))
      .max(MAX_DNS_ADDRESSES, 'At most 4 DNS addresses are allowed'),
    landingPageUrl: z
      .string()
      .trim()
      .max(2000)
      .refine(
        (url) => url === '' || webAddressSchema.safeParse(url).success,
        'Please enter a full web address, such as https://example.com',
      ),
  })
  .superRefine(({ dnsFiltering, customDnsAddresses }, context) => {
    if (dnsFiltering !== 'custom') return;
    const refuse = (at: number, message: string) =>
      context.addIssue({ code: 'custom', path: ['customDnsAddresses', at], message });
    if (!customDnsAddresses[0]) refuse(0, 'Primary DNS address is required');
    customDnsAddresses.forEach((address, at) => {
      if (address && !ipAddressSchema.safeParse(address).success) {
        refuse(at, 'Please enter a valid IPv4 or IPv6 address');
      }
    });
  });

type Switches = Pick<
  RouterSettings,
  'bypassMode' | 'disable2ghz' | 'disable5ghz' | 'disable5ghzHigh'
>;

export function hasNoBands(switches: Switches): boolean {
  return switches.disable2ghz && switches.disable5ghz && switches.disable5ghzHigh;
}

/** What a change does that can take a site visit to undo. */
export function dangersOf(before: Switches, after: Switches): string[] {
  const dangers = [];
  if (after.bypassMode && !before.bypassMode) {
    dangers.push(
      'Bypass mode turns off WiFi and routing. Leaving it can take a factory reset on site.',
    );
  }
  if (hasNoBands(after) && !hasNoBands(before)) {
    dangers.push('With every band off, only wired devices stay connected.');
  }
  return dangers;
}

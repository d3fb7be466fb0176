import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseDocument, readPasswords, readValues } from './config-document';
import { mergeConfig } from './merge-config';

const DOCUMENTS = [
  {},
  { networks: [] },
  { networks: [{ basicServiceSets: [{ ssid: 'a', band: 'RF_5GHZ', authOpen: {} }] }] },
  {
    networks: [{ basicServiceSets: [{ ssid: 'a', band: 'RF_2GHZ', hidden: true }] }],
    bypassMode: true,
  },
  {
    networks: [
      {
        basicServiceSets: ['RF_5GHZ_HIGH', 'RF_5GHZ', 'RF_2GHZ'].map((band) => ({
          ssid: band,
          band,
          authWpa3: { password: 'old-password' },
        })),
        dnsForwardRules: [{ serverAddresses: ['192.0.2.1'] }],
      },
    ],
  },
];

const values = fc.record({
  ssid: fc.constantFrom('a', 'b'),
  ssid5Ghz: fc.constantFrom(null, 'c'),
  hiddenSsid: fc.boolean(),
  disable2ghz: fc.boolean(),
  disable5ghz: fc.boolean(),
  disable5ghzHigh: fc.boolean(),
  bypassMode: fc.boolean(),
  dnsServers: fc.subarray(['192.0.2.1', '2001:db8::1']),
  landingPageUrl: fc.constantFrom('', 'https://example.com'),
});

it('reads back whatever was merged into any document', () => {
  fc.assert(
    fc.property(fc.constantFrom(...DOCUMENTS), values, (document, wanted) => {
      const merged = mergeConfig(document, wanted, 'new-password');
      expect(readValues(merged)).toEqual(wanted);
      expect(readPasswords(merged)).toEqual({ password: 'new-password', password5Ghz: null });
      expect(JSON.stringify(merged)).not.toMatch(/old-password|authOpen/);
    }),
    { numRuns: 500 },
  );
});

it('keeps WPA3 when the password changes', () => {
  const document = DOCUMENTS[4];
  const merged = mergeConfig(document, readValues(document), 'new-password');
  const sets = document.networks[0].basicServiceSets;
  expect(merged.networks[0].basicServiceSets).toEqual(
    JSON.parse(JSON.stringify(sets).replaceAll('old-password', 'new-password')),
  );
});

it.each(['{', '[]', 'null', '{"networks":3}'])('finds %s unreadable', (json) => {
  expect(parseDocument(json)).toBeNull();
});

it('moves a filter from a forward rule to the nameservers, and keeps rules for named domains', () => {
  const named = { domains: ['intranet.example'], serverAddresses: ['192.0.2.9'] };
  const general = { domains: ['.'], serverAddresses: ['1.1.1.2'] };
  const document = { networks: [{ dnsForwardRules: [named, general] }] };
  expect(readValues(document).dnsServers).toEqual(['1.1.1.2']);
  expect(mergeConfig(document, readValues(document))).toMatchObject({
    nameservers: ['1.1.1.2'],
    applyNameservers: true,
    networks: [{ dnsForwardRules: [named] }],
  });
});

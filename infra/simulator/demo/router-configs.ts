import { lines, terminals } from '../records';
import { addRouterConfig, defaultConfigs } from '../router-endpoints';
import type { Store } from '../store';
import { CUSTOMERS } from './places';

/** Lines by position. Neighbours belong to different customers, who repeat every twelve. */
const CONFIGURED_LINES = {
  unknownKeys: 0,
  splitBands: 1,
  plain: [2, 9, 10],
  sharedByTwoCustomers: [12, 13],
  none: [24, 25],
  /** Each customer's two lines in this range share a config. */
  perCustomer: { from: 36, to: 60 },
};

function network(ssid: string, password: string, ssid5Ghz = ssid) {
  return {
    basicServiceSets: [
      { ssid, band: 'RF_2GHZ', authWpa2: { password } },
      { ssid: ssid5Ghz, band: 'RF_5GHZ', authWpa2: { password } },
    ],
  };
}

const CUSTOMISED = {
  networks: [
    {
      ...network('Head Office', 'demo-head-office'),
      ipv4: '192.168.10.1/24',
      dnsForwardRules: [{ domains: ['intranet.example'], serverAddresses: ['192.168.10.2'] }],
    },
    { ...network('Head Office Guests', 'demo-guests'), guest: true, vlan: 20 },
  ],
  disableMeshOnboarding: true,
  applyDisableMeshOnboarding: true,
  settingFromNewerFirmware: { level: 3 },
};

const SPLIT_AND_FILTERED = {
  networks: [
    {
      ...network('Main Site', 'demo-main-site', 'Main Site_5GHz'),
      dnsForwardRules: [
        {
          domains: ['.'],
          serverAddresses: ['1.1.1.2', '1.0.0.2', '2606:4700:4700::1112', '2606:4700:4700::1002'],
        },
      ],
    },
  ],
};

export function addDemoRouterConfigs(store: Store, accountNumber: string): void {
  const add = (nickname: string, document: object) => {
    const routerConfigJson = JSON.stringify({
      setupComplete: true,
      applyNetworks: true,
      ...document,
    });
    return addRouterConfig(store, { accountNumber, nickname, routerConfigJson }).configId;
  };
  const addPlain = (nickname: string, ssid: string) =>
    add(nickname, { networks: [network(ssid, `demo-${ssid.toLowerCase().replace(/\W+/g, '-')}`)] });

  const fleet = lines(store)
    .all()
    .filter((line) => line.accountNumber === accountNumber);
  const standard = addPlain('Standard install', 'STARLINK');
  defaultConfigs(store).put(accountNumber, { configId: standard });
  addPlain('Spare for events and pop-up...', 'Event WiFi');
  add('', {});

  const { unknownKeys, splitBands, plain, sharedByTwoCustomers, none, perCustomer } =
    CONFIGURED_LINES;
  const chosen = new Map<number, string | null>(none.map((position) => [position, null]));
  chosen.set(unknownKeys, add('Head office', CUSTOMISED));
  chosen.set(splitBands, add('Main site, filtered', SPLIT_AND_FILTERED));
  for (const position of plain)
    chosen.set(position, addPlain(`Site ${position}`, `Site ${position}`));
  const shared = addPlain('Installer template', 'Field WiFi');
  for (const position of sharedByTwoCustomers) chosen.set(position, shared);
  CUSTOMERS.forEach(({ name }, customer) => {
    const first = perCustomer.from + customer;
    if (first >= fleet.length) return;
    const configId = addPlain(name, `${name.split(' ')[0]} Staff`);
    for (let position = first; position < perCustomer.to; position += CUSTOMERS.length) {
      chosen.set(position, configId);
    }
  });

  const positions = new Map(fleet.map((line, position) => [line.serviceLineNumber, position]));
  for (const terminal of terminals(store).all()) {
    const position = positions.get(terminal.serviceLineNumber ?? '');
    if (position === undefined) continue;
    const configId = chosen.has(position) ? (chosen.get(position) ?? null) : standard;
    const routers = terminal.routers.map((router) => ({ ...router, configId }));
    terminals(store).put(terminal.userTerminalId, { ...terminal, routers });
  }
}

import { DAY, MINUTE } from '#shared/time/durations';
import { setBilling } from '../billing/books';
import { cycleOn } from '../billing/periods';
import { setAlerts, silenceDevice } from '../conditions';
import { billDayAt, PRODUCTS } from '../plans';
import { Random, seedOf } from '../random';
import { accounts, addresses, credentials, lines, terminals } from '../records';
import type { SimCredential, SimLine, SimTerminal } from '../records';
import type { Store } from '../store';
import { COUNTRIES, CUSTOMERS, TOWNS } from './places';
import { addDemoRouterConfigs } from './router-configs';

/** The unusual lines, by position in every 60. Any other is plain, and online. */
export const ODD_LINES = {
  mesh: [1, 21, 41],
  twoTerminals: [2],
  noName: [3],
  noTerminal: [4],
  noCoordinates: [5],
  offline: [6, 19, 32, 47],
  cancelled: [7],
  noRouter: [8, 38],
  obstructed: [9, 39],
  throttled: [10],
  noClient: [3, 4, 11],
};

function is(oddity: keyof typeof ODD_LINES, position: number): boolean {
  return ODD_LINES[oddity].includes(position % 60);
}

/** Which customer a line is for. A large fleet has a numbered set of customers per 300 lines. */
export function customerOf(position: number): string | null {
  if (is('noClient', position)) return null;
  const set = Math.floor(position / 300);
  return `${CUSTOMERS[position % CUSTOMERS.length]?.name}${set > 0 ? ` ${set + 1}` : ''}`;
}

export function newTerminal(random: Random, routerCount: number): SimTerminal {
  const prefix = random.next() < 0.9 ? '01000000-00000000' : random.id('00xxxxxx-00xxxxxx');
  return {
    accountNumber: null,
    serviceLineNumber: null,
    userTerminalId: `${prefix}-${random.id('xxxxxxxx')}`,
    nickname: null,
    kitSerialNumber: random.id(random.pick(['KIT999999999', 'KIT99999999', 'KITP99999999'])),
    dishSerialNumber: random.pick(['2DWC', '4PBA', 'HPCP']) + random.id('99999999'),
    routers: Array.from({ length: routerCount }, () => ({
      routerId: random.id('0100000000000xxxxxxxxxxx').toUpperCase(),
      nickname: null,
      configId: null,
    })),
  };
}

/** A demo account opens halfway through a cycle. */
const demoBillDay = (now: number) => billDayAt(now - 15 * DAY);

function addLine(store: Store, accountNumber: string, position: number, now: number): SimLine {
  const random = new Random(seedOf(accountNumber), position);
  const [town, regionCode, latitude, longitude] = random.pick(TOWNS);
  const near = (degrees: number) =>
    is('noCoordinates', position) ? 0 : Number((degrees + random.next() * 0.8 - 0.4).toFixed(6));
  const street = `${random.int(1, 240)} ${random.pick(['Example', 'Sample', 'Demo'])} Road`;
  const addressReferenceId = random.id('xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx');
  addresses(store).put(addressReferenceId, {
    accountNumber,
    addressReferenceId,
    addressLines: [street],
    locality: town,
    regionCode,
    metadata: null,
    formattedAddress: `${street}, ${town}, ${COUNTRIES[regionCode]}`,
    latitude: near(latitude),
    longitude: near(longitude),
  });

  const shape =
    ['SL-DF-99999999-99999-9', 'AST-999999-99999-99'][position % 9] ?? 'SL-9999999-99999-99';
  const serviceLineNumber = random.id(shape);
  const site = random.pick(CUSTOMERS[position % CUSTOMERS.length]?.sites ?? ['Site']);
  const midnight = (daysAgo: number) =>
    new Date(now - daysAgo * DAY).toISOString().replace(/T.*/, 'T00:00:00.000000+00:00');
  return lines(store).put(serviceLineNumber, {
    accountNumber,
    serviceLineNumber,
    addressReferenceId,
    nickname: is('noName', position) ? null : `${town} ${site} ${Math.floor(position / 12) + 1}`,
    productReferenceId:
      PRODUCTS[is('twoTerminals', position) ? 4 : position % 4]?.productReferenceId ?? '',
    delayedProductId: null,
    optInProductId: position % 5 === 3 && position > 24 ? 'demo-overage-opt-in' : null,
    startDate: midnight(random.int(70, 700)),
    endDate: is('cancelled', position) ? midnight(12) : null,
    publicIp: position % 7 === 0,
    active: !is('cancelled', position),
    billDay: demoBillDay(now),
  });
}

function addTerminals(store: Store, line: SimLine, position: number, now: number): void {
  const { accountNumber, serviceLineNumber } = line;
  const random = new Random(seedOf(serviceLineNumber));
  const count = 1 + Number(is('twoTerminals', position)) - Number(is('noTerminal', position));
  const routerCount = 1 + 2 * Number(is('mesh', position)) - Number(is('noRouter', position));
  for (let made = 0; made < count; made++) {
    const terminal = { ...newTerminal(random, routerCount), accountNumber, serviceLineNumber };
    const id = terminal.userTerminalId;
    terminals(store).put(id, terminal);
    if (is('offline', position)) silenceDevice(store, id, now - random.int(10, 55) * MINUTE);
    if (is('obstructed', position)) setAlerts(store, id, ['high_time_obstruction']);
    if (is('throttled', position)) setAlerts(store, id, ['data_overage_rate_limited']);
  }
}

/** Adds an account with a fleet, and returns its credential. The same `name` gives the same fleet. */
export function addDemoAccount(
  store: Store,
  name: string,
  size: number,
  now: number,
): SimCredential {
  const random = new Random(seedOf(name));
  const accountNumber = random.id('ACC-9999999-99999-99');
  const clientId = random.id('xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx');
  const clientSecret = `simulated-${random.id('x'.repeat(32))}`;
  return store.inBulk(() => {
    const account = { accountNumber, accountName: name, regionCode: 'ZW', activeSuspensions: [] };
    accounts(store).put(accountNumber, account);
    if (size > 0) {
      const billDay = demoBillDay(now);
      const invoicesFrom = cycleOn(billDay, now - 65 * DAY).start;
      setBilling(store, accountNumber, { billDay, invoicesFrom });
    }
    for (let position = 0; position < size; position++) {
      addTerminals(store, addLine(store, accountNumber, position, now), position, now);
    }
    addDemoRouterConfigs(store, accountNumber);
    const credential = { clientId, clientSecret, accountNumber, forbiddenPaths: [] };
    return credentials(store).put(clientId, credential);
  });
}

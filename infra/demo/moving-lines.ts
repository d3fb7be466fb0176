import { setLineMobility } from '#shared/positions/contracts';
import { distanceKm } from '#shared/positions/distance';
import type { HistoryImport } from '#shared/telemetry/history-import';
import { DAY, HOUR, MINUTE } from '#shared/time/durations';
import { functions } from '../local/functions';
import { terminalsOf } from '../simulator/conditions';
import { addresses, lines, type SimLine, type SimTerminal } from '../simulator/records';
import type { Simulator } from '../simulator/simulator';
import type { Store } from '../simulator/store';
import { cellAt, setJourney, type Journey } from '../simulator/telemetry/journeys';
import type { DemoStep } from './demo';

/** Latitude, longitude, and the hours spent there. */
type Call = [number, number, number];

interface Traveller {
  /** Among the demo's lines. Each is on a plan that may move. */
  position: number;
  name: string;
  home: [town: string, regionCode: string, country: string];
  kmPerHour: number;
  /** There and back, from its address. */
  route: [Call, ...Call[]];
}

const TRAVELLERS: Traveller[] = [
  {
    position: 15,
    name: 'Mobile Library',
    home: ['Harare', 'ZW', 'Zimbabwe'],
    kmPerHour: 60,
    route: [
      [-17.83, 31.05, 60],
      [-18.33, 29.92, 20],
      [-18.93, 29.81, 22],
      [-19.45, 29.82, 44],
      [-20.15, 28.58, 45],
    ],
  },
  {
    position: 23,
    name: 'Survey Truck',
    home: ['Lusaka', 'ZM', 'Zambia'],
    kmPerHour: 50,
    route: [
      [-15.39, 28.32, 40],
      [-14.99, 27.06, 14],
      [-14.8, 24.8, 36],
      [-15.28, 23.15, 60],
    ],
  },
  {
    position: 24,
    name: 'Houseboat Example Queen',
    home: ['Kariba', 'ZW', 'Zimbabwe'],
    kmPerHour: 12,
    route: [
      [-16.56, 28.78, 30],
      [-16.75, 28.4, 16],
      [-16.98, 27.9, 16],
      [-17.3, 27.55, 16],
      [-17.58, 27.3, 30],
    ],
  },
  {
    position: 62,
    name: 'MV Demo Ore',
    home: ['Beira', 'MZ', 'Mozambique'],
    kmPerHour: 22,
    route: [
      [-19.83, 34.84, 48],
      [-20.6, 35.6, 0],
      [-22.2, 36, 0],
      [-24.3, 35.8, 0],
      [-25.4, 34.2, 0],
      [-25.9, 32.9, 48],
    ],
  },
];

/** A fixed site whose dish was taken to another farm. */
const TAKEN_AWAY = 28;

/** Timed so that it is halfway along its first leg at `now`. */
function journeyOf({ route, kmPerHour }: Traveller, now: number): Journey {
  const calls = [...route, ...route.toReversed().slice(1)];
  const stops: Journey['stops'] = [];
  let elapsed = 0;
  for (const [latitude, longitude, hours] of calls) {
    const place = { latitude, longitude };
    elapsed += (distanceKm(stops.at(-1)?.place ?? place, place) / kmPerHour) * HOUR;
    stops.push({ at: elapsed, place }, { at: elapsed + hours * HOUR, place });
    elapsed += hours * HOUR;
  }
  const repeatsEvery = Math.ceil(elapsed);
  const halfway = ((stops[1]?.at ?? 0) + (stops[2]?.at ?? 0)) / 2;
  const start = now - halfway - repeatsEvery * Math.ceil((31 * DAY) / repeatsEvery);
  return { stops: stops.map(({ at, place }) => ({ at: start + at, place })), repeatsEvery };
}

function rehome(store: Store, line: SimLine, { name, home, route }: Traveller): void {
  const [locality, regionCode, country] = home;
  const [[latitude, longitude]] = route;
  lines(store).put(line.serviceLineNumber, { ...line, nickname: name });
  const address = addresses(store).get(line.addressReferenceId);
  if (!address) return;
  const formattedAddress = `${address.addressLines[0]}, ${locality}, ${country}`;
  const place = { locality, regionCode, formattedAddress, latitude, longitude };
  addresses(store).put(line.addressReferenceId, { ...address, ...place });
}

function send(store: Store, { serviceLineNumber }: SimLine, journey: Journey): void {
  for (const { userTerminalId } of terminalsOf(store, serviceLineNumber)) {
    setJourney(store, userTerminalId, journey);
  }
}

/** Puts a few lines on the move, and one fixed dish far from its address. */
export function addTravellers({ store, now }: Simulator): void {
  const fleet = lines(store).all();
  for (const traveller of TRAVELLERS) {
    const line = fleet[traveller.position];
    if (!line) continue;
    rehome(store, line, traveller);
    send(store, line, journeyOf(traveller, now()));
  }
  const taken = fleet[TAKEN_AWAY];
  const address = taken && addresses(store).get(taken.addressReferenceId);
  if (!taken || !address) return;
  const place = { latitude: address.latitude + 0.5, longitude: address.longitude - 0.6 };
  send(store, taken, { stops: [{ at: now(), place }] });
}

function pastCells(store: Store, terminal: SimTerminal, now: number) {
  const cells: NonNullable<HistoryImport['cells']> = [];
  // The last hour comes through the stream.
  for (let at = now - 30 * DAY; at < now - HOUR; at += 5 * MINUTE) {
    const cell = cellAt(store, terminal, at);
    if (cell && cell !== cells.at(-1)?.[1]) cells.push([at, cell]);
  }
  return cells;
}

export const trackTravellers: DemoStep = {
  name: 'tracks',
  async run({ host, call, simulator: { store, now } }) {
    const fleet = lines(store).all();
    // From the hour, so that a second try brings the same cells.
    const hour = now() - (now() % HOUR);
    for (const { position, name } of TRAVELLERS) {
      const line = fleet[position];
      // A data folder from an earlier release has a fixed site here.
      if (line?.nickname !== name) continue;
      const { serviceLineNumber } = line;
      await call(setLineMobility, { serviceLineNumber, mobility: 'moving' });
      for (const terminal of terminalsOf(store, serviceLineNumber)) {
        const terminalId = terminal.userTerminalId;
        const cells = pastCells(store, terminal, hour);
        const event: HistoryImport = { serviceLineNumber, terminalId, readings: [], cells };
        await functions.of(host).invoke('telemetry-import', event);
      }
    }
  },
};

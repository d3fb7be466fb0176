import { latLngToCell } from 'h3-js';
import type { Pin } from '#shared/requests/coordinates';
import { addresses, lines, type SimTerminal } from '../records';
import { defineCollection, type Store } from '../store';

/** A dish goes straight from each stop to the next, and waits at the first and the last. */
export interface Journey {
  /** In order of time. A stop without a place is a time in which the dish knows none. */
  stops: { at: number; place: Pin | null }[];
  /** It starts again this long after its first stop. */
  repeatsEvery?: number;
}

/** By terminal id. A dish without one is at its line's address. */
const journeys = defineCollection<Journey>('journeys');

/** Where a dish is that has no address. */
const WAREHOUSE = { latitude: -17.83, longitude: 31.05 };

export function setJourney(store: Store, terminalId: string, journey: Journey): void {
  journeys(store).put(terminalId, journey);
}

function placeOn({ stops, repeatsEvery }: Journey, time: number): Pin | null {
  const start = stops[0]?.at ?? 0;
  const at = repeatsEvery && time > start ? start + ((time - start) % repeatsEvery) : time;
  const from = stops.findLast((stop) => stop.at <= at) ?? stops[0];
  const to = stops.find((stop) => stop.at > at);
  if (!from?.place || !to?.place || from === to) return from?.place ?? null;
  const share = (at - from.at) / (to.at - from.at);
  return {
    latitude: from.place.latitude + share * (to.place.latitude - from.place.latitude),
    longitude: from.place.longitude + share * (to.place.longitude - from.place.longitude),
  };
}

function addressOf(store: Store, { serviceLineNumber }: SimTerminal): Pin {
  const line = lines(store).get(serviceLineNumber ?? '');
  const address = addresses(store).get(line?.addressReferenceId ?? '');
  return address && (address.latitude || address.longitude) ? address : WAREHOUSE;
}

const cells = new WeakMap<Pin, string>();

/** The dish's H3 cell at resolution 5, in hex. */
export function cellAt(store: Store, terminal: SimTerminal, at: number): string | null {
  const journey = journeys(store).get(terminal.userTerminalId);
  const place = journey ? placeOn(journey, at) : addressOf(store, terminal);
  if (!place) return null;
  const cell = cells.get(place) ?? latLngToCell(place.latitude, place.longitude, 5);
  cells.set(place, cell);
  return cell;
}

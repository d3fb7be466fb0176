import { distanceKm } from '#shared/positions/distance';
import type { Pin } from '#shared/requests/coordinates';
import { groupBy } from '../platform/chunks';

/** About 28 km. Distances are measured between squares, as a city may hold thousands of lines. */
const SQUARE_DEGREES = 0.25;
const KM_PER_DEGREE = 111;

interface Placed {
  pin: Pin | null;
}

export interface Square<Item> {
  centre: Pin;
  items: Item[];
}

export function pinOf({ latitude, longitude }: Record<keyof Pin, number | null>): Pin | null {
  if (latitude === null || longitude === null) return null;
  // Starlink gives 0, 0 for an address that it could not place.
  return latitude === 0 && longitude === 0 ? null : { latitude, longitude };
}

/** Leaves out what has no place. */
export function squaresOf<Item extends Placed>(items: Item[]): Square<Item>[] {
  const snap = (degrees: number) => Math.round(degrees / SQUARE_DEGREES) * SQUARE_DEGREES;
  const placed = items.flatMap((item) => {
    if (!item.pin) return [];
    const centre = { latitude: snap(item.pin.latitude), longitude: snap(item.pin.longitude) };
    return { item, centre };
  });
  const squares = groupBy(placed, ({ centre }) => `${centre.latitude} ${centre.longitude}`);
  return [...squares.values()].flatMap((own) =>
    own[0] ? { centre: own[0].centre, items: own.map(({ item }) => item) } : [],
  );
}

function areWithin(km: number, { centre: a }: Square<unknown>, { centre: b }: Square<unknown>) {
  return Math.abs(a.latitude - b.latitude) * KM_PER_DEGREE <= km && distanceKm(a, b) <= km;
}

/** The items of `squares` that lie within `km` of any of `others`. */
export function itemsNear<Item>(squares: Square<Item>[], others: Square<unknown>[], km: number) {
  return squares
    .filter((square) => others.some((other) => areWithin(km, square, other)))
    .flatMap(({ items }) => items);
}

/** Groups in which each item can be reached from any other in steps of `km`. Largest first. */
export function areasOf<Item extends Placed>(items: Item[], km: number): Item[][] {
  const left = new Set(squaresOf(items));
  const areas: Item[][] = [];
  for (const first of left) {
    left.delete(first);
    const area = [first];
    for (const reached of area) {
      for (const square of left) {
        if (!areWithin(km, reached, square)) continue;
        left.delete(square);
        area.push(square);
      }
    }
    areas.push(area.flatMap((square) => square.items));
  }
  return areas.sort((a, b) => b.length - a.length);
}

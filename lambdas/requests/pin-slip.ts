import { distanceKm } from '#shared/positions/distance';
import type { Pin } from '#shared/requests/coordinates';

/** A rural site can be this far from the town in its address. */
const NEAR_KM = 100;
/** An address that is matched only by its country can be this far from the match. */
const REGION_KM = 1000;
/** How much nearer another reading must be to cast doubt on the pin. */
const NEARER_BY = 4;

function mirrorsOf({ latitude, longitude }: Pin): Pin[] {
  return [latitude, -latitude].flatMap((mirrored) => [
    { latitude: mirrored, longitude },
    { latitude: mirrored, longitude: -longitude },
  ]);
}

/** The pin with a sign changed or its coordinates swapped, if that fits the address and the pin does not. */
export function likelyPin(given: Pin, address: Pin): Pin | null {
  const givenKm = distanceKm(given, address);
  if (givenKm <= NEAR_KM) return null;
  const swapped = { latitude: given.longitude, longitude: given.latitude };
  const limitKm = Math.min(REGION_KM, givenKm / NEARER_BY);
  const [nearest] = [given, swapped]
    .flatMap(mirrorsOf)
    .filter((pin) => Math.abs(pin.latitude) <= 90 && distanceKm(pin, address) <= limitKm)
    .sort((a, b) => distanceKm(a, address) - distanceKm(b, address));
  return nearest ?? null;
}

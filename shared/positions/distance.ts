import type { Pin } from '#shared/requests/coordinates';

const EARTH_RADIUS_KM = 6371;

export function distanceKm(from: Pin, to: Pin): number {
  const radians = (degrees: number) => (degrees * Math.PI) / 180;
  const haversine = (axis: keyof Pin) => Math.sin(radians(to[axis] - from[axis]) / 2) ** 2;
  const narrowing = Math.cos(radians(from.latitude)) * Math.cos(radians(to.latitude));
  const chord = Math.sqrt(haversine('latitude') + narrowing * haversine('longitude'));
  return 2 * EARTH_RADIUS_KM * Math.asin(Math.min(1, chord));
}

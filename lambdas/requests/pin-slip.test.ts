import { expect, it } from 'vitest';
import { distanceKm } from '#shared/positions/distance';
import { likelyPin } from './pin-slip';

const pin = (latitude, longitude) => ({ latitude, longitude });
const MUTARE = pin(-18.9707, 32.6709);

it('measures a degree of the equator across the antimeridian', () => {
  expect(distanceKm(pin(0, 179.5), pin(0, -179.5))).toBeCloseTo(111.2, 1);
});

it.each([pin(18.97, 32.67), pin(-18.97, -32.67), pin(32.67, -18.97), pin(32.67, 18.97)])(
  'sees Mutare in %j',
  (given) => expect(likelyPin(given, MUTARE)).toEqual(pin(-18.97, 32.67)),
);

it.each([
  ['on the address', pin(-18.97, 32.67), MUTARE],
  ['far off in a way that no slip explains', pin(51.5, -0.1), MUTARE],
  ['just across the Greenwich meridian', pin(51.5, 0.1), pin(51.5, -0.1)],
])('accepts a pin %s', (_name, given, address) => {
  expect(likelyPin(given, address)).toBeNull();
});

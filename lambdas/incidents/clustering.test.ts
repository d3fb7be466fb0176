import { expect, it } from 'vitest';
import { HOUR, MINUTE } from '#shared/time/durations';
import { groupFailures } from './clustering';
import { placeOf } from './wording';

const NOON = Date.parse('2030-01-01T12:00:00Z');

/** Lines within about 20 km of a point on the equator, where a degree is 111 km. */
function town(longitude: number, size: number) {
  return Array.from({ length: size }, (_, at) => ({
    serviceLineNumber: `${longitude}.${at}`,
    pin: { latitude: (at % 10) / 60, longitude: longitude + (at % 7) / 40 },
  }));
}
type Lines = ReturnType<typeof town>;

const failing = (lines: Lines, start = NOON, apart = 0) =>
  lines.map((line, at) => ({ ...line, start: start + at * apart }));
const shapes = (groups: ReturnType<typeof groupFailures>) =>
  groups.map(({ incidentId, scope, members }) => [incidentId, scope, members.length]);

/** 30,000 lines in 50 cities that are 330 km apart. */
const cities = Array.from({ length: 50 }, (_, at) => town(1 + 3 * at, 600));
const fleet = cities.flat();
const [capital = [], port = []] = cities;
const someOfEach = (count: number, each: number) =>
  cities.slice(-count).flatMap((city) => city.slice(0, each));

it('makes one incident of 200 lines in a region, without those that fail elsewhere', () => {
  const failures = [...failing(capital.slice(0, 200), NOON, 3000), ...failing(someOfEach(20, 1))];
  expect(shapes(groupFailures(failures, fleet, []))).toEqual([[null, 'area', 200]]);
});

it.each([
  ['scattered at one moment', failing(someOfEach(20, 1))],
  ['of a large city at one moment', failing(capital.slice(0, 20))],
])('makes none of 20 lines %s', (_, failures) => {
  expect(groupFailures(failures, fleet, [])).toEqual([]);
});

it('makes one of a village that goes dark at once, and none if it takes hours', () => {
  const village = town(-20, 20);
  const all = [...fleet, ...village];
  expect(shapes(groupFailures(failing(village), all, []))).toEqual([[null, 'area', 20]]);
  expect(groupFailures(failing(village, NOON, 10 * MINUTE), all, [])).toEqual([]);
});

it('keeps two regions apart, and makes one incident of failures everywhere', () => {
  const two = failing([...capital.slice(0, 60), ...port.slice(0, 50)]);
  expect(shapes(groupFailures(two, fleet, []))).toEqual([
    [null, 'area', 60],
    [null, 'area', 50],
  ]);
  expect(shapes(groupFailures(failing(someOfEach(50, 8)), fleet, []))).toEqual([
    [null, 'everywhere', 400],
  ]);
});

it.each([
  ['a neighbour whose battery ran out', 1, 20 * MINUTE, [['open', 'area', 101]]],
  ['no neighbour that fails much later', 1, 2 * HOUR, [['open', 'area', 100]]],
  ['a second wave', 50, 2 * HOUR, [['open', 'area', 150]]],
  [
    "nothing of the next day's outage",
    50,
    24 * HOUR,
    [
      ['open', 'area', 100],
      [null, 'area', 50],
    ],
  ],
])('adds to an open incident %s', (_, count, later, expected) => {
  const members = failing(capital.slice(0, 100));
  const open = { incidentId: 'open', scope: 'area' as const, startedAt: NOON, members };
  const failures = failing(capital.slice(100, 100 + count), NOON + later);
  expect(shapes(groupFailures(failures, fleet, [open]))).toEqual(expected);
});

it('names the town that most addresses name', () => {
  const addresses = ['1 A Road, Tete 2300, Mozambique', '2 B Road, Tete, Mozambique', null];
  expect(placeOf([...addresses, '3 C Road, Moatize, Mozambique'])).toBe('Tete');
  expect(placeOf([null, 'Somewhere'])).toBeNull();
});

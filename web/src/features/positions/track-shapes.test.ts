import { latLngToCell } from 'h3-js';
import { expect, it } from 'vitest';
import { trackShapes } from './track-shapes';

const at = (latitude, longitude) => ({
  cell: latLngToCell(latitude, longitude, 5),
  latitude,
  longitude,
});

it('draws each cell once, and crosses the antimeridian the short way', () => {
  const [west, middle, east] = [at(-17, 179.5), at(-17, 179.99), at(-17, -179.5)];
  const shapes = trackShapes([west, middle, west, middle, east], east);
  expect(shapes.map(({ properties }) => properties.role)).toEqual([
    'past',
    'past',
    'order',
    'current',
  ]);
  expect(shapes[2].geometry.coordinates.at(-1)).toEqual([180.5, -17]);
  const longitudes = shapes[1].geometry.coordinates[0].map(([longitude]) => longitude);
  expect(Math.max(...longitudes) - Math.min(...longitudes)).toBeLessThan(0.3);
});

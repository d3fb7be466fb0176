import { expect, it } from 'vitest';
import { boundsOf } from './bounds';

const at = (...places) => places.map(([longitude, latitude]) => ({ longitude, latitude }));

it('boxes points on one side of the world', () => {
  expect(boundsOf(at([30, -19], [-5, 2], [12, -30]))).toEqual([-5, -30, 30, 2]);
});

it('takes the short way across the antimeridian', () => {
  expect(boundsOf(at([178, -17], [-172, -13]))).toEqual([178, -17, 188, -13]);
});

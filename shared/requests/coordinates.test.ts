import { expect, it } from 'vitest';
import { readDegrees, readPin } from './coordinates';

it.each([
  ['-18.97', -18.97],
  [' −18,97 ', -18.97],
  ['18.97° s', -18.97],
  [`18°58'12"S`, -18.97],
  ['S 18° 58.2′', -18.97],
  [`-0°30'`, -0.5],
  ['+7', 7],
  ['-18.97 S', null],
  ['18.97 E', null],
  [`18°60'`, null],
  [`18.5°30'`, null],
  ['18 58', null],
  ['0x10', null],
  ['', null],
])('reads the latitude %j as %s', (text, degrees) => {
  expect(readDegrees(text, 'latitude')).toBe(degrees);
});

it.each([
  '-18.97, 32.67',
  '-18.97,32.67',
  '(-18.97\t32.67)',
  '-18,97; 32,67',
  '-18,97, 32,67',
  `18°58'12.0"S 32°40'12.0"E`,
  `S 18° 58.2' E 32° 40.2'`,
  '32.67E, 18.97S',
])('reads the pair %j', (text) => {
  expect(readPin(text)).toEqual({ latitude: -18.97, longitude: 32.67 });
});

it.each(['-18,97', '18,97,32', `18° 58'`, '1, 2, 3', '18 N, 32 S'])(
  'finds no pair in %j',
  (text) => {
    expect(readPin(text)).toBeNull();
  },
);

import { expect, it } from 'vitest';
import { nicknameFor } from './nickname';

it.each([
  ['x'.repeat(30), 'x'.repeat(30)],
  ['Victoria Falls Ranger Post Number Seven', 'Victoria Falls Ranger Post'],
  ['Short Averyveryveryverylongsitename', 'Short Averyveryveryverylong...'],
  [`${'x'.repeat(26)}📡📡📡📡📡`, `${'x'.repeat(26)}📡...`],
  [`${'x'.repeat(26)}🇿🇼🇿🇼🇿🇼`, `${'x'.repeat(26)}...`],
])('cuts %s on whole characters', (lineName, nickname) => {
  expect(nicknameFor(lineName)).toBe(nickname);
});

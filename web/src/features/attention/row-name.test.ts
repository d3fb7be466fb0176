import { expect, it } from 'vitest';
import { rowName } from './row-name';

it.each([
  ['line', null, 'Unnamed Service Line'],
  ['request', 'Tete School', 'Tete School'],
  ['request', null, 'Its own name'],
  ['ask', 'Tete School', 'Its own name'],
])('names the row of a %s on the line %s', (type, nickname, name) => {
  expect(rowName({ subject: { type, id: '1', name: 'Its own name' }, nickname })).toBe(name);
});

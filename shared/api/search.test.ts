import { expect, test } from 'vitest';
import { filterBySearch, FIT, fitTo, searchableText } from './search';

const sites = [
  ['Tete Branch', 'Imaginary Bank'],
  ['Beira Branch', 'Imaginary Bank'],
  ['Téte Clinic (north)', null],
];

test.each([
  ['Tete bank', ['Tete Branch']],
  ['  BANK \t tete ', ['Tete Branch']],
  ['tete', ['Tete Branch', 'Téte Clinic (north)']],
  ['(north) tete', ['Téte Clinic (north)']],
  ['t.te', []],
  ['branchimaginary', []],
  ['tete beira', []],
  [' ', ['Tete Branch', 'Beira Branch', 'Téte Clinic (north)']],
])('a search for "%s" finds %j', (search, names) => {
  expect(filterBySearch(sites, search, (site) => site).map(([name]) => name)).toEqual(names);
});

test.each([
  ['site 2', FIT.wholeField],
  ['SL-21', FIT.wholeField],
  ['ite 2', FIT.phrase],
  ['site 21', FIT.words],
  ['site 3', null],
])('"%s" fits the line Site 2, numbered SL-21, by %s', (search, fit) => {
  expect(fitTo(search)(searchableText(['Site 2', 'SL-21']))).toBe(fit);
});

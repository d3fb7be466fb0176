import { expect, it } from 'vitest';
import { sameSiteFinder } from './same-site';

const school = { rowNumber: 2, name: 'School', address: '1 Sample Road', kitId: 'KIT00000001' };

it('refuses a second row for a site, but not a namesake or a neighbour', () => {
  const sites = [
    school,
    { ...school, rowNumber: 3, name: 'SCHOOL', kitId: 'KIT00000002' },
    { ...school, rowNumber: 4, address: '2 Sample Road' },
    { ...school, rowNumber: 5, name: 'School Hall' },
  ];
  expect(sites.map(sameSiteFinder(sites, []))).toEqual([
    null,
    expect.stringContaining('Row 2 has the same name and address'),
    null,
    null,
  ]);
});

it('refuses a waiting site that is sent again with another kit', () => {
  const corrected = { ...school, kitId: 'KIT00000002' };
  const find = sameSiteFinder([corrected], [{ ...school, requestId: 'first' }]);
  expect(find(corrected)).toContain('Request first is for this site, with the kit KIT00000001');
});

import { expect, test } from 'vitest';
import { cardsOf, findPages, linksOf } from './page-places';
import type { PageDeclaration } from './pages';

function page(path: string, title: string, rest: Partial<PageDeclaration> = {}): PageDeclaration {
  return { path, title, permission: 'lines:read', Page: () => null, ...rest };
}

const pages = [
  page('/billing', 'Billing', {
    description: 'Statements for each client.',
    card: { section: 'products', order: 20 },
  }),
  page('/prices', 'Prices', { card: { section: 'products', order: 10 } }),
  page('/settings', 'Settings', { menus: [{ menu: 'main', order: 100, label: 'Configs' }] }),
  page('/clients', 'Clients', { menus: [{ menu: 'main', order: 20 }] }),
  page('/clients/:clientId', 'Client'),
  page('/security', 'Security', {
    menus: [{ menu: 'account', order: 10 }],
    card: { section: 'operations', order: 10 },
  }),
];

test('a menu and a hub hold their own pages, in order', () => {
  expect(linksOf(pages, 'main').map(({ label }) => label)).toEqual(['Clients', 'Configs']);
  expect(cardsOf(pages, 'products').map(({ to }) => to)).toEqual(['/prices', '/billing']);
});

test.each([
  ['CLIENT', ['/clients', '/billing']],
  ['statements  billing', ['/billing']],
  ['configs', ['/settings']],
  ['billing security', []],
  [' ', []],
])('a search for "%s" finds %j', (search, found) => {
  expect(findPages(pages, search).map(({ path }) => path)).toEqual(found);
});

import { expect, test } from 'vitest';
import { barOf, cardsOf, currentEntry, findPages, linksOf } from './page-places';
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

const inAreas = [
  page('/', 'Dashboard', { menus: [{ menu: 'main', order: 10 }] }),
  page('/configs', 'Configs', { menus: [{ menu: 'main', order: 50 }] }),
  page('/fleet', 'Fleet', { menus: [{ menu: 'fleet', order: 10, label: 'All Lines' }] }),
  page('/configs/routers', 'Routers', { menus: [{ menu: 'inventory', order: 20 }] }),
  page('/configs/stock', 'Kit Stock', { menus: [{ menu: 'inventory', order: 10 }] }),
];

test('an area leads to its first page, and with only one is a plain link', () => {
  expect(barOf(inAreas).map(({ label, to, links }) => [label, to, links.length])).toEqual([
    ['Dashboard', '/', 0],
    ['Fleet', '/fleet', 0],
    ['Inventory', '/configs/stock', 2],
    ['Configs', '/configs', 0],
  ]);
});

test.each([
  ['/', 'Dashboard'],
  ['/configs/routers/7', 'Inventory'],
  ['/configs/stocktaking', 'Configs'],
  ['/telemetry/SL-1', undefined],
])('at %s, the current link is %s', (pathname, label) => {
  expect(currentEntry(barOf(inAreas), pathname)?.label).toBe(label);
});

import type { Permission } from '#shared/access/permissions';
import { sortBy } from '#shared/api/lists';
import { fitTo, hasWords, searchableText, wordsOf } from '#shared/api/search';
import type { Area, HubSection, Menu, PageDeclaration } from './pages';
import { withNewDialog } from './paths';

/** Their orders place them among the links of the `main` menu. */
const AREAS: { area: Area; label: string; order: number }[] = [
  { area: 'fleet', label: 'Fleet', order: 22 },
  { area: 'orders', label: 'Orders', order: 24 },
  { area: 'inventory', label: 'Inventory', order: 26 },
  { area: 'billing', label: 'Billing', order: 35 },
];

const byOrder = (a: { order: number }, b: { order: number }) => a.order - b.order;

export function linksOf(pages: PageDeclaration[], menu: Menu) {
  return pages
    .flatMap(({ path, title, icon, menus = [] }) =>
      menus
        .filter((place) => place.menu === menu)
        .map(({ order, label = title }) => ({ to: path, title, label, icon, order })),
    )
    .sort(byOrder);
}

export interface BarEntry {
  to: string;
  label: string;
  order: number;
  area?: Area;
  /** Its menu. Empty for a plain link. */
  links: { to: string; label: string }[];
}

/** The bar's links. An area in which the user may open one page is a plain link to that page. */
export function barOf(pages: PageDeclaration[]): BarEntry[] {
  const areas = AREAS.flatMap(({ area, label, order }): BarEntry[] => {
    const links = linksOf(pages, area);
    const [first, second] = links;
    if (!first) return [];
    if (!second) return [{ to: first.to, label: first.title, order, links: [] }];
    return [{ to: first.to, label, order, area, links }];
  });
  const plain = linksOf(pages, 'main').map((link) => ({ ...link, links: [] }));
  return [...plain, ...areas].sort(byOrder);
}

/** The link with the longest path that is `pathname` or lies above it. */
export function closestLink<Link extends { to: string }>(links: Link[], pathname: string) {
  return links
    .filter(({ to }) => pathname === to || pathname.startsWith(`${to}/`))
    .sort((a, b) => b.to.length - a.to.length)[0];
}

/** Many pages of an area lie under `/configs`, so the path's first part does not tell. */
export function currentEntry(bar: BarEntry[], pathname: string): BarEntry | undefined {
  const links = bar.flatMap((entry) => [entry, ...entry.links].map(({ to }) => ({ to, entry })));
  return closestLink(links, pathname)?.entry;
}

export function actionsOf(pages: PageDeclaration[], can: (permission: Permission) => boolean) {
  return pages
    .flatMap(({ path, action }) =>
      action && can(action.permission)
        ? [{ ...action, to: action.opensDialog ? withNewDialog(path) : path }]
        : [],
    )
    .sort(byOrder);
}

export function cardsOf(pages: PageDeclaration[], section: HubSection) {
  return pages
    .flatMap(({ path, title, description, icon, card }) =>
      card?.section === section ? [{ ...card, to: path, title, description, icon }] : [],
    )
    .sort(byOrder);
}

export function namesOf({ title, menus = [] }: PageDeclaration): string {
  return searchableText([title, ...menus.map(({ label }) => label)]);
}

/** The pages that have every word of `search`, those with them all in their name first. */
export function findPages(pages: PageDeclaration[], search: string): PageDeclaration[] {
  const words = wordsOf(search);
  if (words.length === 0) return [];
  const fitOf = fitTo(search);
  const found = pages
    .filter((page) => !page.path.includes(':'))
    .filter((page) => hasWords(words, namesOf(page), searchableText([page.description])));
  return sortBy(found, (page) => fitOf(namesOf(page)));
}

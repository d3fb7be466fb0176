import type { HubSection, Menu, PageDeclaration } from './pages';

const byOrder = (a: { order: number }, b: { order: number }) => a.order - b.order;

export function linksOf(pages: PageDeclaration[], menu: Menu) {
  return pages
    .flatMap(({ path, title, icon, menus = [] }) =>
      menus
        .filter((place) => place.menu === menu)
        .map(({ order, label = title }) => ({ to: path, label, icon, order })),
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

function hasWords(text: string, words: string[]): boolean {
  return words.every((word) => text.toLowerCase().includes(word));
}

function namesOf({ title, menus = [] }: PageDeclaration): string {
  return [title, ...menus.map(({ label }) => label)].join(' ');
}

/** The pages that have every word of `search`, those with them all in their name first. */
export function findPages(pages: PageDeclaration[], search: string): PageDeclaration[] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return [];
  const found = pages
    .filter((page) => !page.path.includes(':'))
    .filter((page) => hasWords(`${namesOf(page)} ${page.description ?? ''}`, words));
  const named = found.filter((page) => hasWords(namesOf(page), words));
  return [...named, ...found.filter((page) => !named.includes(page))];
}

const entryOf = (page: Document) =>
  page.querySelector('script[type="module"][src]')?.getAttribute('src');

/**
 * A deployment removes the scripts that an open tab has yet to load. The entry script's name changes
 * with any of them, so this reloads once per deployment, and never while offline.
 */
export async function reloadIfOutdated(): Promise<void> {
  const response = await fetch('/', { cache: 'no-cache' });
  const deployed = entryOf(new DOMParser().parseFromString(await response.text(), 'text/html'));
  if (response.ok && deployed && deployed !== entryOf(document)) location.reload();
}

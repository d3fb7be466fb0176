import { readRelease } from '../support/released';

/** Compares items with a release's list of keys, `PK SK`, in which `*` is any text. */
export function checkItemKinds(version, items) {
  const keys = items.map(({ pk, sk }) => `${pk} ${sk}`);
  const kinds = readRelease(version, 'item-kinds.json');
  const fits = (key, kind) => new RegExp(`^${kind.replaceAll('*', '.*')}$`).test(key);
  return {
    missing: kinds.filter((kind) => !keys.some((key) => fits(key, kind))),
    unlisted: keys.filter((key) => !kinds.some((kind) => fits(key, kind))),
  };
}

import { expect, it } from 'vitest';
import { CONDITIONS } from './list';

it('names each condition and each notice once, in a word that ids and ledgers can hold', () => {
  const notices = CONDITIONS.flatMap(({ notice, ending }) => [notice ?? [], ending ?? []].flat());
  for (const named of [CONDITIONS, notices]) {
    const kinds = named.map(({ kind }) => kind);
    expect(kinds).toEqual([...new Set(kinds)]);
    expect(kinds.filter((kind) => !/^[a-z_]+$/.test(kind))).toEqual([]);
  }
});

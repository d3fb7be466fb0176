import pMap from 'p-map';
import { MINUTE } from '#shared/time/durations';
import type { Line } from '../lines/line';
import { Cache } from '../platform/cache';
import { groupBy } from '../platform/chunks';
import type { Span } from './known-time';
import { listSpells } from './outage-store';
import type { Spell } from './spell';
import { loadWatch, type Watch } from './uptime';

export interface LineRecord {
  line: Line;
  watch: Watch;
  spells: Spell[];
}

const kept = new Cache<{ watch: Watch; byLine: Map<number, Spell[]> }>(5 * MINUTE);

/**
 * Each line's spells in a span, up to five minutes old. A client's lines are spread over an account's
 * sheets, so all clients share one read of them, which is kept under the span's `name`.
 */
export async function readKeptRecords(
  lines: Line[],
  { name, from, to }: Span & { name: string },
): Promise<LineRecord[]> {
  const ofAccount = async ([accountNumber, own]: [string, Line[]]) => {
    const { watch, byLine } = await kept.get(`${accountNumber} ${name}`, async () => {
      const watch = await loadWatch(accountNumber);
      const spells = await listSpells(accountNumber, from, to);
      return { watch, byLine: groupBy(spells, (spell) => spell.lineIndex) };
    });
    return own.map((line) => ({ line, watch, spells: byLine.get(line.index) ?? [] }));
  };
  const byAccount = groupBy(lines, (line) => line.accountNumber);
  return (await pMap(byAccount, ofAccount, { concurrency: 4 })).flat();
}

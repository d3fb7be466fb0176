import pMap from 'p-map';
import type { Line } from '../lines/line';
import type { Span } from '../outages/known-time';
import { listSpells } from '../outages/outage-store';
import type { Spell } from '../outages/spell';
import { loadWatch, type Watch } from '../outages/uptime';
import { groupBy } from '../platform/chunks';

export interface LineRecord {
  line: Line;
  watch: Watch;
  spells: Spell[];
}

/** Each line with its spells in a span and what its account's record covers, read per account. */
export async function loadLineRecords(lines: Line[], { from, to }: Span): Promise<LineRecord[]> {
  const ofAccount = async ([accountNumber, own]: [string, Line[]]) => {
    const [watch, spells] = await Promise.all([
      loadWatch(accountNumber),
      listSpells(accountNumber, from, to),
    ]);
    const byLine = groupBy(spells, (spell) => spell.lineIndex);
    return own.map((line) => ({ line, watch, spells: byLine.get(line.index) ?? [] }));
  };
  return (
    await pMap(
      groupBy(lines, (line) => line.accountNumber),
      ofAccount,
      { concurrency: 4 },
    )
  ).flat();
}

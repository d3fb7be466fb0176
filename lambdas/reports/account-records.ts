import pMap from 'p-map';
import type { Line } from '../lines/line';
import type { Span } from '../outages/known-time';
import { listSpells } from '../outages/outage-store';
import { loadWatch } from '../outages/uptime';
import { groupBy } from '../platform/chunks';

/** Each line with its spells in a span and what its account's record covers, read per account. */
export async function loadLineRecords(lines: Line[], { from, to }: Span) {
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

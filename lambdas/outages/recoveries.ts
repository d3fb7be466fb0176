import pMap from 'p-map';
import { floorTo } from '#shared/telemetry/ranges';
import { DAY } from '#shared/time/durations';
import type { Line } from '../lines/line';
import { loadFleet } from '../lines/read-model';
import { groupBy } from '../platform/chunks';
import { blockOf } from '../telemetry/block-store';
import { OUTAGE_RETENTION, readDay } from './day-sheets';
import { isOutage } from './spell';

/** Reads back from today, where nearly every recovery is, until each of one block's lines is found. */
async function findInBlock(lines: Line[], starts: Map<string, number>) {
  const ends = new Map<string, number>();
  const startOf = (serviceLineNumber: string) => starts.get(serviceLineNumber) ?? Infinity;
  const now = Date.now();
  for (let day = floorTo(now, DAY); day > now - OUTAGE_RETENTION; day -= DAY) {
    const missing = lines.find(
      ({ serviceLineNumber }) =>
        !ends.has(serviceLineNumber) && startOf(serviceLineNumber) < day + DAY,
    );
    if (!missing) break;
    const { accountNumber, index } = missing;
    const spells = await readDay({ accountNumber, day, block: blockOf(index) });
    for (const { serviceLineNumber, end } of spells.filter(isOutage)) {
      const latest = ends.get(serviceLineNumber) ?? startOf(serviceLineNumber);
      if (end !== null && end > latest) ends.set(serviceLineNumber, end);
    }
  }
  return [...ends];
}

/** When each line's latest outage ended, if that was after its time in `starts`. By line number. */
export async function findRecoveries(starts: Map<string, number>): Promise<Map<string, number>> {
  const { linesByNumber } = await loadFleet();
  const lines = [...starts.keys()].flatMap((number) => linesByNumber.get(number) ?? []);
  const blocks = groupBy(lines, ({ accountNumber, index }) => `${accountNumber} ${blockOf(index)}`);
  const found = await pMap(blocks.values(), (own) => findInBlock(own, starts), { concurrency: 8 });
  return new Map(found.flat());
}

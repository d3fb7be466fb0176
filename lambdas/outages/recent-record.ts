import pMap from 'p-map';
import { DAY, HOUR, MINUTE } from '#shared/time/durations';
import type { Line } from '../lines/line';
import { Cache } from '../platform/cache';
import { groupBy } from '../platform/chunks';
import { findOrigin } from './origin-store';
import { listEndedSpells, listSpells } from './outage-store';
import type { Spell } from './spell';
import { loadWatch } from './uptime';

export const RECENT = 30 * DAY;

/** Starlink holds readings back for at most 8 hours, so a spell that ended before this is final. */
const SETTLED_AFTER = 12 * HOUR;

const settled = new Cache<Spell[]>(HOUR);
const records = new Cache<Awaited<ReturnType<typeof readRecord>>>(MINUTE);

async function readRecord(accountNumber: string) {
  const now = Date.now();
  const origin = await findOrigin(accountNumber);
  const [watch, older, newer] = await Promise.all([
    loadWatch(accountNumber),
    // An import of earlier outages moves `knownFrom`.
    settled.get(
      accountNumber,
      () => listEndedSpells(accountNumber, now - RECENT, now),
      origin?.knownFrom,
    ),
    listSpells(accountNumber, now - SETTLED_AFTER, now),
  ]);
  const final = older.filter(({ end }) => end !== null && end < now - SETTLED_AFTER);
  const distinct = new Map([...final, ...newer].map((spell) => [spell.outageId, spell]));
  return { watch, byLine: groupBy(distinct.values(), (spell) => spell.lineIndex) };
}

/**
 * Adds each line's spells of the last 30 days, as of at most a minute ago. A client's lines lie on
 * hundreds of sheets, so a warm function keeps whole accounts, and all clients share that read.
 */
export async function withRecentRecord<Of extends { line: Line }>(items: Of[]) {
  const ofAccount = async ([accountNumber, own]: [string, Of[]]) => {
    const { watch, byLine } = await records.get(accountNumber, () => readRecord(accountNumber));
    return own.map((item) => ({ ...item, watch, spells: byLine.get(item.line.index) ?? [] }));
  };
  const accounts = groupBy(items, ({ line }) => line.accountNumber);
  return (await pMap(accounts, ofAccount, { concurrency: 4 })).flat();
}

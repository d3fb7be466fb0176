import pMap from 'p-map';
import { MINUTE } from '#shared/time/durations';
import type { UsageCycle } from '#shared/usage/contracts';
import type { Line } from '../lines/line';
import { heldSince } from '../lines/line-access';
import { Cache } from '../platform/cache';
import { groupBy } from '../platform/chunks';
import { visibleCycles } from './cycle-figures';
import { standingOf } from './round';
import { findRound, listNotes } from './round-store';
import { readShard, readStamp, shardOf } from './usage-store';

export interface HeldCycle {
  line: Line;
  cycle: Omit<UsageCycle, 'days'>;
}

const kept = new Cache<HeldCycle[]>(10 * MINUTE);

async function readAccount(accountNumber: string, lines: Line[]): Promise<HeldCycle[]> {
  const [round, notes] = await Promise.all([findRound(accountNumber), listNotes(accountNumber)]);
  const ofShard = async ([shard, own]: [number, Line[]]) => {
    const { entries } = await readShard(accountNumber, shard);
    return own.flatMap((line) => {
      const entry = entries.get(line.serviceLineNumber);
      if (!entry?.newest) return [];
      const { syncedAt } = standingOf(round, line.index, notes.get(line.serviceLineNumber));
      const viewpoint = {
        now: Date.now(),
        syncedAt: Math.max(entry.observedAt, syncedAt ?? 0),
        hasEnded: !line.active,
      };
      const cycles = visibleCycles([entry.newest], viewpoint, heldSince(line));
      return cycles.map(({ days: _days, ...cycle }) => ({ line, cycle }));
    });
  };
  return (await pMap(groupBy(lines, shardOf), ofShard, { concurrency: 8 })).flat();
}

/** The current cycle of one client's lines, as that client may see it. It reads only their shards. */
export async function readHeldCycles(clientId: string, lines: Line[]): Promise<HeldCycle[]> {
  const ofAccount = async ([accountNumber, own]: [string, Line[]]) => {
    const versions = own.map(({ index, version }) => [index, version]);
    const stamp = JSON.stringify([await readStamp(accountNumber), versions]);
    return kept.get(`${accountNumber} ${clientId}`, () => readAccount(accountNumber, own), stamp);
  };
  const byAccount = groupBy(lines, (line) => line.accountNumber);
  const held = (await pMap(byAccount, ofAccount, { concurrency: 4 })).flat();
  return held.filter(({ cycle }) => cycle.isCurrent && Date.parse(cycle.endDate) > Date.now());
}

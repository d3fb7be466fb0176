import pMap from 'p-map';
import type { Line } from '../lines/line';
import { chunks, groupBy } from '../platform/chunks';
import type { StarlinkClient } from '../starlink/client';
import { failedWith } from '../starlink/errors';
import { checkUsageAccess } from '../starlink/usage-resources';
import type { Round } from './round';
import { deleteNotes, listNotes, saveNotes } from './round-store';
import { isYearDue } from './save-usage';
import { noteOf, syncLines, YEAR_OF_CYCLES } from './sync-lines';
import { readShard, shardOf, type UsageEntry } from './usage-store';

interface Batch {
  starlink: StarlinkClient;
  accountNumber: string;
  round: Round;
  lines: Line[];
  /** Called before each extra call, to keep the job's lease. */
  keepAlive(): Promise<void>;
}

/** One earlier cycle catches most revisions, at a sixth of a year's size. */
function earlierCyclesFor(entry: UsageEntry | undefined): number {
  return isYearDue(entry, Date.now()) ? YEAR_OF_CYCLES : 1;
}

async function storedEntries({ accountNumber, lines }: Batch): Promise<Map<string, UsageEntry>> {
  const shards = await pMap(
    new Set(lines.map(shardOf)),
    (number) => readShard(accountNumber, number),
    { concurrency: 4 },
  );
  return new Map(shards.flatMap((shard) => [...shard.entries]));
}

/** Syncs a batch's lines and notes those that fail. It throws where the fault is not a line's. */
export async function syncBatch(batch: Batch): Promise<void> {
  const { starlink, accountNumber, round } = batch;
  const [entries, notes] = await Promise.all([storedEntries(batch), listNotes(accountNumber)]);

  const record = async (lines: Line[], failures: Map<string, string>) => {
    const failed = lines.flatMap((line) => {
      const reason = failures.get(line.serviceLineNumber);
      return reason ? [noteOf(round, line, notes.get(line.serviceLineNumber), reason)] : [];
    });
    await saveNotes(accountNumber, failed);
    const numbers = lines.map((line) => line.serviceLineNumber);
    await deleteNotes(
      accountNumber,
      numbers.filter((number) => notes.has(number) && !failures.has(number)),
    );
  };

  // Starlink may refuse a whole query over one line in it. Halving the query finds that line.
  const sync = async (lines: Line[], earlierCycles: number): Promise<void> => {
    try {
      await record(lines, await syncLines(starlink, accountNumber, lines, earlierCycles));
    } catch (error) {
      if (!failedWith(error, 'refused', 'unavailable')) throw error;
      await batch.keepAlive();
      await checkUsageAccess(starlink);
      if (lines.length === 1) {
        return record(lines, new Map(lines.map((line) => [line.serviceLineNumber, error.message])));
      }
      for (const half of chunks(lines, Math.ceil(lines.length / 2))) {
        await batch.keepAlive();
        await sync(half, earlierCycles);
      }
    }
  };

  const failureOf = (line: Line) => {
    const note = notes.get(line.serviceLineNumber);
    return note?.failureMessage ? note : undefined;
  };
  // Lines that failed in this round are not tried again, so a batch that pauses still gets on.
  // Those that failed in an earlier one are asked for apart, so that they cannot spoil the rest.
  const untried = batch.lines.filter((line) => failureOf(line)?.passId !== round.passId);
  for (const alike of groupBy(untried, (line) => Boolean(failureOf(line))).values()) {
    const byDepth = groupBy(alike, (line) => earlierCyclesFor(entries.get(line.serviceLineNumber)));
    for (const [earlierCycles, lines] of byDepth) await sync(lines, earlierCycles);
  }
}

import pMap from 'p-map';
import { stopsService } from '#shared/telemetry/alerts';
import { MINUTE } from '#shared/time/durations';
import type { Line } from '../lines/line';
import { groupBy } from '../platform/chunks';
import { blockOf } from '../telemetry/block-store';
import { listGaps, recordGap, type Gap } from '../telemetry/gap-store';
import type { PendingRead } from '../telemetry/ingest';
import { followLine, newestOf } from './follow-line';
import { readJournal, settleJournal, writeJournal, type JournalPart } from './journal';
import { KnownTime, type Span } from './known-time';
import { correctSpell } from './late-readings';
import { createOrigin, findOrigin, type Origin } from './origin-store';
import { listEndedInBlock, listOpenSpells } from './outage-store';
import type { Spell, SpellChange } from './spell';

/** A line's devices often report a little out of order, which is not worth reading the record for. */
const LATE = MINUTE;

/** Older gaps cannot touch a silence that is still being timed. */
const RECENT_GAPS = 50;

/** When each line had service, by its readings that arrived well behind newer ones. */
function lateReadings({ lines }: PendingRead) {
  const late: { lineIndex: number; at: number }[] = [];
  lines.forEach((own, lineIndex) => {
    const newest = newestOf(own?.before ?? []);
    for (const { at, alerts } of own?.seen ?? []) {
      if (newest - at > LATE && !alerts.some(stopsService)) {
        late.push({ lineIndex, at });
      }
    }
  });
  return late;
}

/**
 * The collector's record of outages. A read's changes go to a journal before its statuses are
 * saved, and into the record after, so a collector that dies between the two loses none.
 */
export class OutageRecorder {
  private journal: JournalPart[] = [];

  private constructor(
    private readonly accountNumber: string,
    private origin: Origin | null,
    /** Only the collector that holds the lease records gaps, so this stays current. */
    private readonly gaps: Span[],
    /** By line index. */
    private readonly open: Map<number, Spell>,
    /** The last collector died with a read whose outages were safe, so it left no gap in them. */
    readonly hasRecovered: boolean,
  ) {}

  static async checkOut(accountNumber: string, savedVersion: number): Promise<OutageRecorder> {
    const hasRecovered = await settleJournal(
      accountNumber,
      await readJournal(accountNumber),
      savedVersion,
    );
    const [origin, gaps, spells] = await Promise.all([
      findOrigin(accountNumber),
      listGaps(accountNumber, RECENT_GAPS),
      listOpenSpells(accountNumber),
    ]);
    const open = new Map(spells.map((spell) => [spell.lineIndex, spell]));
    return new OutageRecorder(accountNumber, origin, gaps, open, hasRecovered);
  }

  async recordGap(gap: Gap): Promise<void> {
    await recordGap(this.accountNumber, gap);
    this.gaps.push(gap);
  }

  private async corrections(read: PendingRead, known: KnownTime): Promise<SpellChange[]> {
    const correctBlock = async ([block, late]: [number, ReturnType<typeof lateReadings>]) => {
      const oldest = late.reduce((first, { at }) => Math.min(first, at), Infinity);
      const spells = await listEndedInBlock(this.accountNumber, block, oldest, read.arrivedAt);
      const byLine = groupBy(late, ({ lineIndex }) => lineIndex);
      return spells.flatMap((spell) =>
        correctSpell(spell, byLine.get(spell.lineIndex)?.map(({ at }) => at) ?? [], known),
      );
    };
    const blocks = groupBy(lateReadings(read), ({ lineIndex }) => blockOf(lineIndex));
    return (await pMap(blocks, correctBlock, { concurrency: 4 })).flat();
  }

  /** Call this before the read's statuses are saved. Resolves to whether it changes anything. */
  async prepare(lines: Line[], read: PendingRead): Promise<boolean> {
    const { accountNumber } = this;
    const { from, arrivedAt, vector } = read;
    for (const hole of read.holes) await this.recordGap({ ...hole, cause: 'stream_skipped' });
    this.origin ??= await createOrigin(accountNumber, arrivedAt, from || read.oldestAt);
    const { startedAt, collectedFrom } = this.origin;
    const known = new KnownTime([{ from: 0, to: collectedFrom }, ...this.gaps]);
    const window = { from, readThrough: vector.readThrough, arrivedAt, startedAt, known };

    const changes: SpellChange[] = [];
    for (const line of lines) {
      const own = read.lines[line.index];
      const before = own?.before ?? vector.sightings[line.index] ?? [];
      const open = this.open.get(line.index) ?? null;
      changes.push(...followLine(line, { before, seen: own?.seen ?? [], open }, window));
    }
    const all = changes.concat(await this.corrections(read, known));
    this.journal = await writeJournal(accountNumber, vector.version, all);
    return all.length > 0;
  }

  /** Call this once they are saved. */
  async record(): Promise<void> {
    const parts = this.journal.splice(0);
    await settleJournal(this.accountNumber, parts, Infinity);
    const changes = parts.flatMap((part) => part.changes);
    for (const { before } of changes) if (before?.end === null) this.open.delete(before.lineIndex);
    for (const { after } of changes) if (after?.end === null) this.open.set(after.lineIndex, after);
  }
}

import pMap from 'p-map';
import { MINUTE } from '#shared/time/durations';
import type { Line } from '../fleet/line';
import { groupBy } from '../platform/chunks';
import { blockOf, listGaps } from '../telemetry/block-store';
import type { PendingRead } from '../telemetry/ingest';
import { followLine } from './follow-line';
import { readJournal, settleJournal, writeJournal, type JournalPart } from './journal';
import { KnownTime } from './known-time';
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
  return [...lines].flatMap(([lineIndex, { before, seen }]) => {
    const newest = before.reduce((latest, each) => Math.max(latest, each?.at ?? 0), 0);
    return seen
      .filter(
        ({ at, alerts }) =>
          newest - at > LATE && !alerts.some((name) => name.startsWith('disabled_')),
      )
      .map(({ at }) => ({ lineIndex, at }));
  });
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
    const [origin, spells] = await Promise.all([
      findOrigin(accountNumber),
      listOpenSpells(accountNumber),
    ]);
    const open = new Map(spells.map((spell) => [spell.lineIndex, spell]));
    return new OutageRecorder(accountNumber, origin, open, hasRecovered);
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
    this.origin ??= await createOrigin(accountNumber, arrivedAt, from || read.oldestAt);
    const { startedAt, collectedFrom } = this.origin;
    const gaps = await listGaps(accountNumber, RECENT_GAPS);
    const known = new KnownTime([{ from: 0, to: collectedFrom }, ...gaps]);
    const window = { from, readThrough: vector.readThrough, arrivedAt, startedAt, known };

    const changes = lines.flatMap((line) => {
      const own = read.lines.get(line.index) ?? {
        before: vector.sightings[line.index] ?? [],
        seen: [],
      };
      return followLine(line, { ...own, open: this.open.get(line.index) ?? null }, window);
    });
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

import { randomUUID } from 'node:crypto';
import pMap from 'p-map';
import { MINUTE } from '#shared/time/durations';
import type { Line } from '../lines/line';
import { assignedSince } from '../lines/line-access';
import { Cache } from '../platform/cache';
import { groupBy } from '../platform/chunks';
import { packJson } from '../platform/packed-json';
import { blockOf } from '../telemetry/block-store';
import type { LineSightings } from '../telemetry/place-rows';
import { findCell, restoreCellId } from './cell';
import { afterReading, type Point, type Stay } from './stay';
import {
  LINES_PER_ROAMING_PART,
  roamingParts,
  stayBlocks,
  stayStamps,
  unpackStays,
  type Stays,
} from './stay-store';
import { addToTrack } from './track-store';
import { isOnLine, isRoaming } from './whereabouts';

/** What need not be worked out again until the line changes, or one of its dishes moves. */
interface Settled {
  line: Line;
  /** By slot: the parsed id that changes nothing. */
  cells: (number | undefined)[];
  isAtHome: boolean;
}

interface Known {
  stays: Stays;
  /** As they are stored, by part. */
  roaming: Map<number, Uint8Array>;
  /** By line index. */
  settled: (Settled | undefined)[];
}

async function readKnown(accountNumber: string): Promise<Known> {
  const [blocks, parts] = await Promise.all([
    stayBlocks.query({ accountNumber }),
    roamingParts.query({ accountNumber }),
  ]);
  const roaming = new Map(parts.map(({ part, stays }) => [part, stays]));
  return { stays: unpackStays(blocks), roaming, settled: [] };
}

/** By account, under the stored stamp: a warm collector reads one item in place of them all. */
const lastSaved = new Cache<Known>(10 * MINUTE);

function cellOf(parsed: number | null, stay: Stay | undefined) {
  const id = parsed === null ? '' : restoreCellId(parsed);
  if (id !== stay?.cell) return findCell(id);
  return { cell: id, latitude: stay.latitude, longitude: stay.longitude };
}

/** Follows an account's terminals from cell to cell in memory, and writes what changed on `save`. */
export class PositionRecorder {
  private readonly changedBlocks = new Set<number>();
  /** By line index. */
  private readonly newPoints = new Map<number, Point[]>();

  private constructor(
    private readonly accountNumber: string,
    private readonly known: Known,
    private stamp: string | undefined,
  ) {}

  static async checkOut(accountNumber: string): Promise<PositionRecorder> {
    const stamp = (await stayStamps.get({ accountNumber }))?.stamp;
    const known = await lastSaved.get(accountNumber, () => readKnown(accountNumber), stamp);
    return new PositionRecorder(accountNumber, known, stamp);
  }

  /** `sightings` is by line index. Nearly every line is where it was, and costs a comparison. */
  follow(lines: Line[], sightings: (LineSightings | undefined)[]): void {
    // What is in memory is ahead of what is stored until `save` ends.
    lastSaved.forget(this.accountNumber);
    for (const line of lines) {
      const own = sightings[line.index];
      const settled = this.known.settled[line.index];
      const isSettled =
        settled?.line === line &&
        own?.seen.every(({ slot, cell }) => cell === undefined || cell === settled.cells[slot]);
      if (own && !isSettled) this.followLine(line, own);
    }
  }

  private followLine(line: Line, { before, seen }: LineSightings): void {
    const { index } = line;
    const assignedAt = line.clientId ? assignedSince(line) : 0;
    const newestAt = before.map((sighting) => sighting?.at);
    const cells: (number | undefined)[] = [];
    for (const { slot, at, cell: parsed } of seen.toSorted((a, b) => a.at - b.at)) {
      if (parsed === undefined) continue;
      const stay = this.known.stays.get(index)?.find((each) => each.slot === slot);
      const previousAt = Math.max(newestAt[slot] ?? 0, stay?.at ?? 0);
      // A row that a newer one has overtaken must not take the dish back.
      if (at < previousAt) continue;
      newestAt[slot] = at;
      const cell = cellOf(parsed, stay);
      const next = afterReading(stay, { slot, at, cell, previousAt }, assignedAt);
      if (next && next !== stay) this.note(line, stay, next);
      const isSettled = next && next.cell === cell?.cell && next.at >= assignedAt;
      cells[slot] = isSettled && parsed ? parsed : undefined;
    }
    this.known.settled[index] = { line, cells, isAtHome: false };
  }

  /** A dish that has never changed its cell has no track, so a fixed fleet writes none. */
  private note(line: Line, stay: Stay | undefined, next: Stay): void {
    const { index } = line;
    const stays = this.known.stays.get(index) ?? [];
    const others = stays.filter((each) => each !== stay && isOnLine(line, each));
    this.known.stays.set(index, [...others, next]);
    this.changedBlocks.add(blockOf(index));
    if (!stay || stay.cell === next.cell) return;
    this.newPoints.set(index, [...(this.newPoints.get(index) ?? []), stay, next]);
  }

  private changedRoamingParts(lines: Line[]) {
    const { stays, roaming, settled } = this.known;
    const now = Date.now();
    const entries: [number, Stay[]][] = [];
    for (const line of lines) {
      const known = settled[line.index]?.line === line ? settled[line.index] : undefined;
      if (known?.isAtHome) continue;
      const own = stays.get(line.index)?.filter((stay) => isOnLine(line, stay)) ?? [];
      if (own.length > 0 && isRoaming(line, own, now)) {
        entries.push([line.index, own.map((stay) => ({ ...stay, left: undefined }))]);
      } else if (known) known.isAtHome = true;
    }
    entries.sort(([a], [b]) => a - b);
    const parts = groupBy(entries, ([index]) => Math.floor(index / LINES_PER_ROAMING_PART));
    return [...new Set([...roaming.keys(), ...parts.keys()])]
      .map((part) => ({ part, stays: packJson(parts.get(part) ?? []) }))
      .filter(({ part, stays: packed }) => {
        const stored = roaming.get(part);
        return !stored || Buffer.compare(stored, packed) !== 0;
      });
  }

  private changedStayBlocks() {
    const changed = [...this.known.stays].filter(([at]) => this.changedBlocks.has(blockOf(at)));
    return [...groupBy(changed, ([index]) => blockOf(index))].map(([part, entries]) => ({
      part,
      stays: packJson(entries),
    }));
  }

  /** If this is cut short, the next collector finds each dish's cell again in its next reading. */
  async save(lines: Line[]): Promise<void> {
    const { accountNumber, known } = this;
    const parts = this.changedRoamingParts(lines);
    if (parts.length > 0 || this.changedBlocks.size > 0) {
      this.stamp = randomUUID();
      await stayStamps.put({ accountNumber, stamp: this.stamp });
      await pMap(
        this.newPoints,
        ([index, points]) => addToTrack({ accountNumber, index }, points),
        { concurrency: 16 },
      );
      await stayBlocks.putAll(this.changedStayBlocks().map((each) => ({ accountNumber, ...each })));
      await roamingParts.putAll(parts.map((each) => ({ accountNumber, ...each })));
    }
    for (const { part, stays } of parts) known.roaming.set(part, stays);
    this.changedBlocks.clear();
    this.newPoints.clear();
    await lastSaved.get(accountNumber, () => known, this.stamp);
  }
}

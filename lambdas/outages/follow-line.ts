import { deviceStatus, lineStatus, SILENCE_LIMIT, type Sighting } from '#shared/fleet/status';
import { stopsService } from '#shared/telemetry/alerts';
import { SECOND } from '#shared/time/durations';
import type { DeviceLink, Line } from '../lines/line';
import type { KnownTime } from './known-time';
import { newSpell, type Spell, type SpellChange } from './spell';

/** Devices report this often, so an outage starts this long after the last reading. */
export const REPORT_PERIOD = 15 * SECOND;

/** A dish says this of a cancelled line up to a sync before the line itself shows it. */
const CANCELLED_ALERT = 'disabled_no_active_service_line';

export type SlotSighting = Sighting & { slot: number };

/** What one read of the stream covers, for every line of the account. */
export interface ReadWindow {
  /** How far the stream had been read before; 0 for the first read. */
  from: number;
  readThrough: number;
  arrivedAt: number;
  /** When the account's first read arrived. */
  startedAt: number;
  known: KnownTime;
}

export function isLongEnough(known: KnownTime, start: number, end: number): boolean {
  return known.between(start, end) >= SILENCE_LIMIT - REPORT_PERIOD;
}

/** The time of the newest of a line's sightings, or 0. */
export function newestOf(sightings: readonly (Sighting | undefined)[]): number {
  return sightings.reduce((latest, each) => Math.max(latest, each?.at ?? 0), 0);
}

function likelyCause(alerts: readonly string[]): string | null {
  return (
    alerts.find(stopsService) ??
    alerts.find((alert) => alert.startsWith('power_')) ??
    alerts[0] ??
    null
  );
}

/** A dish may fall silent before its removal is stored, so this counts from the start of the cut. */
function suspendedFrom({ suspension }: Line): number {
  return suspension && !suspension.isRestoring ? suspension.at : Infinity;
}

/** From when no service is expected of a line, or Infinity while it is. */
function idleFrom(line: Line, read: ReadWindow, isUnseen: boolean): number {
  const terminals = line.links.filter((link) => link.kind === 'terminal');
  // A kit that was added since we began may still be in its box.
  if (isUnseen && terminals.every((link) => link.from > read.startedAt)) return 0;
  const removedAt = Math.max(0, ...terminals.map((link) => link.to ?? Infinity));
  const endDate = Date.parse(line.endDate ?? '');
  const cancelledAt = endDate <= read.arrivedAt ? endDate : 0;
  const endedAt = line.active ? Infinity : cancelledAt;
  return Math.max(read.from, Math.min(removedAt, endedAt, suspendedFrom(line)));
}

/** One line's way through one read, by the time of its readings and not of their arrival. */
class LineCourse {
  readonly ended: Spell[] = [];
  /** The id of an outage that late readings undid, for the one that takes its place. */
  private freedId: string | null = null;

  constructor(
    private readonly line: Line,
    private readonly known: KnownTime,
    private readonly sightings: (Sighting | undefined)[],
    public open: Spell | null,
  ) {}

  get lastSeenAt(): number {
    return newestOf(this.sightings);
  }

  private ofKind(kind: DeviceLink['kind']): Sighting[] {
    return this.line.links.flatMap(
      (link, slot) => (link.kind === kind && this.sightings[slot]) || [],
    );
  }

  private end(at: number): void {
    const { open } = this;
    if (!open) return;
    this.open = null;
    const stands =
      open.kind === 'offline' ? isLongEnough(this.known, open.start, at) : at > open.start;
    if (stands) this.ended.push({ ...open, end: at });
    else if (open.kind === 'offline') this.freedId = open.outageId;
  }

  begin(kind: Spell['kind'], at: number, cause: string | null): void {
    if (this.open?.kind === kind || this.open?.kind === 'idle') return;
    this.end(at);
    this.open = newSpell(this.line, kind, at, cause);
    if (kind !== 'offline' || !this.freedId) return;
    this.open.outageId = this.freedId;
    this.freedId = null;
  }

  /** A disabled dish that falls silent stays in the outage that it was in. */
  noteSilenceUntil(at: number): void {
    const { lastSeenAt } = this;
    if (this.open || at - lastSeenAt < SILENCE_LIMIT) return;
    const start = this.known.firstFrom(lastSeenAt + REPORT_PERIOD);
    if (!isLongEnough(this.known, start, at)) return;
    const newest = this.ofKind('terminal').sort((a, b) => b.at - a.at)[0];
    const isRecent = newest && start - newest.at < SILENCE_LIMIT;
    this.begin('offline', start, isRecent ? likelyCause(newest.alerts) : null);
  }

  see(sighting: SlotSighting): void {
    const { slot, at, alerts } = sighting;
    const isNewest = at >= this.lastSeenAt;
    if (isNewest) this.noteSilenceUntil(at);
    if (at >= (this.sightings[slot]?.at ?? 0)) this.sightings[slot] = sighting;
    if (!this.open && alerts.length === 0) return;

    // A device may report a little behind its neighbour, and must count all the same.
    const now = this.lastSeenAt;
    if (!isNewest && (this.open?.kind === 'offline' || now - at > SILENCE_LIMIT)) return;
    const verdictOf = (each: Sighting) =>
      deviceStatus(each, { readThrough: now, resumedAfter: null }, now);
    const terminals = this.ofKind('terminal');
    const { status } = lineStatus(terminals.map(verdictOf), this.ofKind('router').map(verdictOf));
    if (status === 'online') return this.end(now);

    const disabled =
      terminals.find((each) => verdictOf(each).status === 'no_service')?.alerts ?? [];
    if (disabled.includes(CANCELLED_ALERT)) this.begin('idle', now, null);
    else this.begin('no_service', now, disabled.find(stopsService) ?? null);
  }
}

interface LineRead {
  open: Spell | null;
  /** By slot, as they were before the read. */
  before: readonly (Sighting | undefined)[];
  seen: SlotSighting[];
}

/** Nearly every line in nearly every read: it was up, reported lately, and has no alert. */
function isUneventful({ open, before, seen }: LineRead, read: ReadWindow): boolean {
  const silentAt = newestOf(before) + SILENCE_LIMIT;
  return (
    open === null &&
    read.readThrough < silentAt &&
    seen.every(({ at, alerts }) => at < silentAt && alerts.length === 0)
  );
}

/** What a read changes in a line's record. An idle line counts again from its first sign of service. */
export function followLine(line: Line, own: LineRead, read: ReadWindow): SpellChange[] {
  const isExpected = line.active && line.terminals.length > 0 && suspendedFrom(line) === Infinity;
  if (isExpected && isUneventful(own, read)) return [];

  const { open, before, seen } = own;
  const course = new LineCourse(line, read.known, [...before], open);
  const idleAt = idleFrom(line, read, course.lastSeenAt === 0);
  if (isExpected && idleAt === 0) course.begin('idle', 0, null);

  const until = isExpected ? Infinity : idleAt;
  for (const sighting of seen.toSorted((a, b) => a.at - b.at)) {
    if (sighting.at < until && (isExpected || open?.kind !== 'idle')) course.see(sighting);
  }
  course.noteSilenceUntil(Math.min(until, read.readThrough));
  if (until <= read.readThrough) course.begin('idle', until, null);

  if (course.open === open && course.ended.length === 0) return [];
  const spells = course.open ? [...course.ended, course.open] : course.ended;
  const successor = spells.find((spell) => spell.outageId === open?.outageId) ?? null;
  return [
    ...(open ? [{ before: open, after: successor }] : []),
    ...spells.filter((spell) => spell !== successor).map((after) => ({ before: null, after })),
  ];
}

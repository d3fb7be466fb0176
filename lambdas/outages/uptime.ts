import { collectionProblem } from '#shared/fleet/status';
import { UPTIME_TARGET, type Uptime } from '#shared/outages/contracts';
import { unexpectedParts, type Site } from '../downtime/expected';
import type { Line } from '../lines/line';
import { listGaps } from '../telemetry/gap-store';
import { readStatusVector } from '../telemetry/status-store';
import { OUTAGE_RETENTION } from './day-sheets';
import { KnownTime, type Span } from './known-time';
import { findOrigin } from './origin-store';
import { isOutage, type Outage, type Spell } from './spell';

export type UptimeSums = Pick<
  Uptime,
  'upMs' | 'downMs' | 'unknownMs' | 'expectedMs' | 'outageCount'
>;

/** What an account's record covers. */
export interface Watch {
  known: KnownTime;
  knownFrom: number;
  /** Nothing later is counted: it is now, less the few seconds that the stream always lags. */
  until: number;
}

export async function loadWatch(accountNumber: string): Promise<Watch> {
  const [origin, gaps, vector] = await Promise.all([
    findOrigin(accountNumber),
    listGaps(accountNumber),
    readStatusVector(accountNumber),
  ]);
  const now = Date.now();
  const knownFrom = Math.max(origin?.knownFrom ?? now, now - OUTAGE_RETENTION);
  const readThrough = vector?.readThrough ?? 0;
  const known = new KnownTime([
    { from: 0, to: knownFrom },
    ...gaps,
    { from: readThrough, to: now },
  ]);
  return { known, knownFrom, until: collectionProblem(vector, now) ? now : readThrough };
}

/** The part of a span in which a line existed, and which is past. */
export function servedPart(line: Line, span: Span, watch: Watch): Span {
  const from = Math.max(span.from, Date.parse(line.startDate ?? '') || 0);
  return { from, to: Math.min(span.to, watch.until) };
}

function overlap({ start, end }: Spell, span: Span): Span {
  return { from: Math.max(start, span.from), to: Math.min(end ?? Infinity, span.to) };
}

export function emptySums(): UptimeSums {
  return { upMs: 0, downMs: 0, unknownMs: 0, expectedMs: 0, outageCount: 0 };
}

export function addSums(sums: UptimeSums, more: UptimeSums): void {
  sums.upMs += more.upMs;
  sums.downMs += more.downMs;
  sums.unknownMs += more.unknownMs;
  sums.expectedMs += more.expectedMs;
  sums.outageCount += more.outageCount;
}

/** An outage's known time within a span, less what was expected. */
export function downtimeOf(outage: Outage, span: Span, known: KnownTime, site: Site): number {
  const { kind, start, end } = outage;
  const parts = unexpectedParts(
    site,
    { kind, start, end: end ?? Math.max(span.to, Date.now()) },
    span,
  );
  return parts.reduce((sum, { from, to }) => sum + known.between(from, to), 0);
}

/** Adds a line's time in a span. Its idle time is not added at all. */
export function addSpan(
  sums: UptimeSums,
  span: Span,
  spells: Spell[],
  known: KnownTime,
  site: Site,
): UptimeSums {
  if (span.to <= span.from) return sums;
  const knownMs = known.between(span.from, span.to);
  sums.upMs += knownMs;
  sums.unknownMs += span.to - span.from - knownMs;
  for (const spell of spells) {
    const { from, to } = overlap(spell, span);
    if (to <= from) continue;
    const ms = known.between(from, to);
    sums.upMs -= ms;
    if (isOutage(spell)) {
      const downMs = site.downtime ? downtimeOf(spell, span, known, site) : ms;
      sums.downMs += downMs;
      sums.expectedMs += ms - downMs;
      sums.outageCount += Number(downMs > 0);
    } else sums.unknownMs -= to - from - ms;
  }
  return sums;
}

export function uptimeOf(sums: UptimeSums): Uptime {
  const { upMs, downMs, unknownMs, expectedMs, outageCount } = sums;
  const knownMs = BigInt(Math.round(upMs + downMs));
  // Rounded down, so that a figure never shows a target as met that was missed.
  const uptimePercent =
    knownMs === 0n ? null : Number((BigInt(Math.round(upMs)) * 100_000n) / knownMs) / 1000;
  const meetsTarget = uptimePercent === null ? null : uptimePercent >= UPTIME_TARGET;
  return { upMs, downMs, unknownMs, expectedMs, outageCount, uptimePercent, meetsTarget };
}

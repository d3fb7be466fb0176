import * as z from 'zod';
import { TRACK_DAYS } from '#shared/positions/contracts';
import { floorTo } from '#shared/telemetry/ranges';
import { DAY } from '#shared/time/durations';
import type { Line } from '../lines/line';
import { groupBy } from '../platform/chunks';
import { defineEntity } from '../platform/entity';
import { bytesSchema, packJson, unpackJson } from '../platform/packed-json';
import { telemetryTable } from '../platform/tables';
import { pointOf, pointSchema, type Point } from './stay';

export const TRACK_MS = TRACK_DAYS * DAY;
const MAX_POINTS_A_DAY = 500;

const days = defineEntity({
  name: "A day of a line's track",
  table: telemetryTable,
  pk: 'TRACK#{accountNumber}#{index}',
  sk: '{day}',
  schema: z.object({ day: z.coerce.number(), points: bytesSchema }),
  onlyInKey: ['day'],
  expiry: { after: '30 days', at: ({ day }) => day + DAY + TRACK_MS },
  bound: 'At most 500 cells',
});

const pointsSchema = z.array(pointSchema);

type LineKey = Pick<Line, 'accountNumber' | 'index'>;

/** Evenly spread, with the first and the last. */
export function thinned<Item>(items: Item[], limit: number): Item[] {
  if (items.length <= limit) return items;
  const step = (items.length - 1) / (limit - 1);
  const kept = new Set(Array.from({ length: limit }, (_, turn) => Math.round(turn * step)));
  return items.filter((_, position) => kept.has(position));
}

/** Oldest first, and each point once. */
export function inOrder(points: Point[]): Point[] {
  const unique = new Map(points.map((point) => [`${point.at}:${point.slot}`, pointOf(point)]));
  return [...unique.values()].sort((a, b) => a.at - b.at);
}

/** Adding a point again changes nothing. */
export async function addToTrack({ accountNumber, index }: LineKey, points: Point[]) {
  const recent = points.filter(({ at }) => at > Date.now() - TRACK_MS);
  for (const [day, added] of groupBy(recent, ({ at }) => floorTo(at, DAY))) {
    await days.change({ accountNumber, index, day }, (stored) => {
      const known = stored ? unpackJson(stored.points, pointsSchema) : [];
      const all = inOrder([...known, ...added]);
      if (all.length === known.length) return null;
      return { row: { day, points: packJson(thinned(all, MAX_POINTS_A_DAY)) }, isRepeatable: true };
    });
  }
}

export async function readTrack({ accountNumber, index }: LineKey, from: number) {
  const stored = await days.query({ accountNumber, index }, { eventual: true });
  return stored
    .flatMap(({ points }) => unpackJson(points, pointsSchema))
    .filter(({ at }) => at >= from);
}

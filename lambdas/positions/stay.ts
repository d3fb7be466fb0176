import * as z from 'zod';
import { DAY, MINUTE } from '#shared/time/durations';

const cellSchema = z.object({ cell: z.string(), latitude: z.number(), longitude: z.number() });
export type Cell = z.infer<typeof cellSchema>;

/** The terminal in a line's slot first reported from a cell at this time. */
export const pointSchema = cellSchema.extend({ slot: z.int(), at: z.number() });
export type Point = z.infer<typeof pointSchema>;

/** A terminal's time in its newest cell. */
export const staySchema = pointSchema.extend({
  /** Its last reading with a cell, if later ones have had none. */
  lostAt: z.number().optional(),
  /** When it was last seen under way. */
  travelledAt: z.number().optional(),
  /** The other cells that it left in the day before `at`, newest first. */
  left: z.array(z.object({ cell: z.string(), at: z.number() })).optional(),
});
export type Stay = z.infer<typeof staySchema>;

/** Three cells meet at a corner, so only a dish that travels is in four within a day. */
const LEFT_WHEN_TRAVELLING = 3;
/** A dish on a border may flit between cells with every reading. */
const RETURN_AFTER = 15 * MINUTE;

interface Reading {
  slot: number;
  at: number;
  cell: Cell | null;
  /** When the reading before it was taken. */
  previousAt: number;
}

function moved(stay: Stay, point: Point): Stay {
  const { cell, at } = point;
  const left = [{ cell: stay.cell, at }, ...(stay.left ?? [])]
    .filter((each) => each.cell !== cell && at - each.at < DAY)
    .slice(0, LEFT_WHEN_TRAVELLING);
  const isTravelling = left.length === LEFT_WHEN_TRAVELLING;
  return { ...point, left, travelledAt: isTravelling ? at : stay.travelledAt };
}

/**
 * The stay after a reading, or `stay` itself if that changes nothing. A stay begins again with the
 * first reading after `assignedAt`, so that its time alone says whether the client may see it.
 */
export function afterReading(stay: Stay | undefined, reading: Reading, assignedAt: number) {
  const { slot, at, cell, previousAt } = reading;
  if (!stay) return cell ? { ...cell, slot, at } : undefined;
  if (!cell) return stay.lostAt === undefined ? { ...stay, lostAt: previousAt } : stay;

  const isNewClient = stay.at < assignedAt && at >= assignedAt;
  if (cell.cell === stay.cell) {
    if (!isNewClient && stay.lostAt === undefined) return stay;
    return { ...stay, at: isNewClient ? at : stay.at, lostAt: undefined };
  }
  const isFlitting =
    at - stay.at < RETURN_AFTER && stay.left?.some((each) => each.cell === cell.cell);
  return isFlitting && !isNewClient ? stay : moved(stay, { ...cell, slot, at });
}

export function pointOf({ cell, latitude, longitude, slot, at }: Point): Point {
  return { cell, latitude, longitude, slot, at };
}

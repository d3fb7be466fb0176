import { conflict } from '#shared/api/errors';
import { addMonths, monthAt, monthName } from '#shared/statements/calendar';
import type { StoredMonth } from './month-store';

/** Null until a first month is finalised, which may be any. */
export function openMonthAfter(finalised: StoredMonth[]): string | null {
  const last = finalised.at(-1);
  return last ? addMonths(last.month, 1) : null;
}

export function checkMonth(
  { month, finalise }: { month: string; finalise: boolean },
  finalised: StoredMonth[],
  now: number,
): void {
  const name = monthName(month);
  const open = openMonthAfter(finalised);
  if (finalised.some((each) => each.month === month)) {
    throw conflict(`${name} is already finalised`);
  }
  if (open && month !== open) {
    throw conflict(`Months are finalised in order, and the next is ${monthName(open)}`);
  }
  if (month > monthAt(now)) throw conflict(`${name} has not begun`);
  if (finalise && month === monthAt(now)) throw conflict(`${name} has not ended yet, in UTC`);
}

import { addMonths, dayOf } from '#shared/statements/calendar';

const REVISABLE_MONTHS = 12;

/** The month being calculated, in days since 1970, with `end` excluded. */
export interface Period {
  start: number;
  end: number;
  /** What ended before this day is not billed or revised. */
  revisableFrom: number;
  now: number;
}

/** `firstMonth` is the first that was finalised: what came before was billed elsewhere. */
export function periodOf(month: string, firstMonth: string | undefined, now: number): Period {
  return {
    start: dayOf(month),
    end: dayOf(addMonths(month, 1)),
    revisableFrom: Math.max(dayOf(firstMonth ?? month), dayOf(addMonths(month, -REVISABLE_MONTHS))),
    now,
  };
}

/** Whether the calculation takes in a cycle or an item with this last day. */
export function isWithin(period: Period, lastDay: number): boolean {
  return period.revisableFrom <= lastDay && lastDay < period.end;
}

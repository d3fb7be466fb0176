export type DateOrder = 'day-first' | 'month-first';

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

function partsOf(text: string, order: DateOrder | null): number[] | string {
  const withoutMidnight = text.replace(/[T ]0?0:00(:00(\.0+)?)?Z?$/, '');
  const words = withoutMidnight.toLowerCase().split(/[\s,./-]+/);
  const named = words.findIndex((word) => MONTHS.includes(word.slice(0, 3)));
  const [first = NaN, second = NaN, third = NaN] = words.map((word, at) =>
    at === named ? MONTHS.indexOf(word.slice(0, 3)) + 1 : Number(word),
  );
  if (words.length !== 3) return [];
  if (first > 999) return [first, second, third];
  const isMonthFirst = named === 0 || (named < 0 && order === 'month-first');
  if (named < 0 && order === null) {
    return `For "${text}", choose the date order: day first or month first. Or write YYYY-MM-DD.`;
  }
  return isMonthFirst ? [third, first, second] : [third, second, first];
}

/** A date as people write it, as YYYY-MM-DD. An order that is not certain is never guessed. */
export function readDate(
  text: string,
  order: DateOrder | null,
): { date: string } | { error: string } {
  const parts = partsOf(text, order);
  if (typeof parts === 'string') return { error: parts };
  const [year = NaN, month = NaN, day = NaN] = parts;
  const date = new Date(Date.UTC(year, month - 1, day));
  const isReal =
    year > 999 && year < 10_000 && date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  if (isReal) return { date: date.toISOString().slice(0, 10) };
  return { error: `"${text}" is not a date. Write it as YYYY-MM-DD.` };
}

import { fold } from '#shared/api/search';
import { DAY, SECOND } from '#shared/time/durations';

export type DateOrder = 'day-first' | 'month-first';

/** `day` is YYYY-MM-DD as written. `at` is the moment, if a time was given: UTC, unless it says. */
export type DateReading = { day: string; at: string | null } | { error: string };

const MONTH_NAMES = Array.from({ length: 12 }, (_, month) =>
  ['en', 'fr', 'es', 'pt', 'de'].map((language) =>
    fold(new Date(2000, month, 15).toLocaleString(language, { month: 'long' })),
  ),
);
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*/;
const TIME =
  /[t\s](\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([ap]m)? ?(?:z|utc|gmt)?(?:([+-]\d\d):?(\d\d)?)?$/;
/** The years 1982 to 2064. Any other number is unlikely to be a date. */
const EXCEL_DAY = /^[345]\d{4}([.,]\d+)?$/;
const EXCEL_DAY_ZERO = Date.UTC(1899, 11, 30);
const LONGEST_DATE = 60;

function monthNumber(word: string): string {
  const matches = (names: string[]) => names.some((name) => name.startsWith(word));
  const isCertain = word.length >= 3 && MONTH_NAMES.filter(matches).length === 1;
  return isCertain ? String(MONTH_NAMES.findIndex(matches) + 1) : '';
}

function realDay(year: string, month: string, day: string): string | null {
  const fullYear = year.length === 2 ? `${year < '70' ? 20 : 19}${year}` : year;
  const iso = `${fullYear}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
  return new Date(iso).toJSON()?.slice(0, 10) === iso ? iso : null;
}

function dayOf(text: string, order: DateOrder): string | null {
  const words = text
    .replace(WEEKDAY, '')
    .replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3')
    .replace(/(?<=\d)(st|nd|rd|th)\b|\b(of|de|at)\b/g, '')
    .match(/[a-z]+|\d+|[^\s,./\p{Pd}]/gu);
  if (words?.length !== 3) return null;
  const named = words.findIndex((word) => /^[a-z]/.test(word));
  const [first = '', second = '', third = ''] = words.map((word, at) =>
    at === named ? monthNumber(word) : word,
  );
  if (first.length === 4) return realDay(first, second, third);
  const isMonthFirst = named === 0 || (named < 0 && order === 'month-first');
  return isMonthFirst ? realDay(third, first, second) : realDay(third, second, first);
}

function momentOf(day: string, time: RegExpExecArray): string | null {
  const [, hour = '', minute, second = '00', half, zoneHours = '+00', zoneMinutes = '00'] = time;
  const hours = half ? (Number(hour) % 12) + (half === 'pm' ? 12 : 0) : Number(hour);
  const clock = `${String(hours).padStart(2, '0')}:${minute}:${second}`;
  return new Date(`${day}T${clock}${zoneHours}:${zoneMinutes}`).toJSON();
}

function fromExcelDay(text: string) {
  const days = Number(text.replace(',', '.'));
  const at = new Date(EXCEL_DAY_ZERO + Math.round((days * DAY) / SECOND) * SECOND).toISOString();
  return { day: at.slice(0, 10), at: Number.isInteger(days) ? null : at };
}

function readInOrder(written: string, order: DateOrder) {
  if (written.length > LONGEST_DATE) return null;
  const text = fold(written).trim();
  if (EXCEL_DAY.test(text)) return fromExcelDay(text);
  const time = TIME.exec(text);
  const day = dayOf(text.slice(0, time?.index), order);
  if (!day || !time) return day ? { day, at: null } : null;
  const at = momentOf(day, time);
  return at ? { day, at } : null;
}

/** The order that some date proves, as 14/03/2026 does, if no other date proves the opposite. */
function provenOrder(texts: string[]): DateOrder | null {
  const proves = (order: DateOrder, other: DateOrder) =>
    texts.some((text) => readInOrder(text, order) && !readInOrder(text, other));
  const isDayFirst = proves('day-first', 'month-first');
  if (isDayFirst === proves('month-first', 'day-first')) return null;
  return isDayFirst ? 'day-first' : 'month-first';
}

function readDate(text: string, order: DateOrder | null): DateReading {
  const dayFirst = readInOrder(text, 'day-first');
  const monthFirst = readInOrder(text, 'month-first');
  if (!dayFirst && !monthFirst)
    return { error: `"${text}" is not a date. Write it as YYYY-MM-DD.` };
  if (order) {
    const reading = order === 'day-first' ? dayFirst : monthFirst;
    return reading ?? { error: `"${text}" is not a ${order} date. Check the date order.` };
  }
  if (dayFirst && dayFirst.day === monthFirst?.day) return dayFirst;
  return {
    error: `For "${text}", choose the date order: day first or month first. Or write YYYY-MM-DD.`,
  };
}

/** Gives the reader for a file's dates. Their order is chosen or proven, and never guessed. */
export function dateReader(column: string[], chosen: DateOrder | null = null) {
  const order = chosen ?? provenOrder([...new Set(column)]);
  const readings = new Map<string, DateReading>();
  const read = (text: string) => {
    const reading = readings.get(text) ?? readDate(text, order);
    readings.set(text, reading);
    return reading;
  };
  return { order, read };
}

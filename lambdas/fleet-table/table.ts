import { fold, hasWords, wordsOf } from '#shared/api/search';
import { RANGE_COLUMNS, TEXT_COLUMNS } from '#shared/fleet-table/query';
import type { ColumnName, FleetFilter, FleetQuery } from '#shared/fleet-table/query';
import { splitTags } from '#shared/fleet/line-details';
import { statusSchema, type Status } from '#shared/fleet/status';
import { DAY } from '#shared/time/durations';
import type { Line } from '../lines/line';
import { naturalKey } from '../overview/line-search';
import { groupBy } from '../platform/chunks';
import { searchTextOf, type Entry } from './rows';

type Test = (entry: Entry) => boolean;
type SortOrder = FleetQuery['order'];
type StoredColumn = Exclude<ColumnName, 'status'>;

/** What changes between two requests for the same rows. */
export interface Moment {
  now: number;
  statusOf(line: Line): Status;
}

const RANKS: Record<Status, number> = {
  no_service: 0,
  offline: 1,
  suspended: 2,
  unknown: 3,
  online: 4,
};
const WORST_FIRST = statusSchema.options.toSorted((a, b) => RANKS[a] - RANKS[b]);

/** A few columns of 30,000 lines, at some megabytes. */
const MAX_REMEMBERED = 100_000;

/** Folding is slow, and a column's values repeat and outlast a version of the table. */
function remembering(convert: (text: string) => string) {
  const known = new Map<string, string>();
  return (text: string): string => {
    const kept = known.get(text);
    if (kept !== undefined) return kept;
    if (known.size >= MAX_REMEMBERED) known.clear();
    const converted = convert(text);
    known.set(text, converted);
    return converted;
  };
}

const folded = remembering(fold);
const sortKey = remembering(naturalKey);

/** A line whose allowance is gone comes before any that is yet to run out. */
function runOutTime({ row }: Entry): number | null {
  if (row.isOut) return 0;
  return row.runsOutAt === null ? null : Date.parse(row.runsOutAt);
}

function valueOf(entry: Entry, column: StoredColumn): string | number | null {
  if (column === 'runsOutAt') return runOutTime(entry);
  const value = entry.row[column] ?? null;
  if (Array.isArray(value)) return value.join() || null;
  return value !== null && typeof value === 'object' ? Number(value.amount) : value;
}

function rangeTests(filter: FleetFilter): Test[] {
  return RANGE_COLUMNS.flatMap((column) => {
    const [min, max] = [filter[`${column}Min`], filter[`${column}Max`]];
    if (min === undefined && max === undefined) return [];
    return (entry: Entry) => {
      const value = valueOf(entry, column);
      return typeof value === 'number' && value >= (min ?? value) && value <= (max ?? value);
    };
  });
}

function choiceTests(filter: FleetFilter, { now, statusOf }: Moment): Test[] {
  const { clientId, service, overage, status, runsOutInDays } = filter;
  const tests: Test[] = [];
  if (clientId) tests.push(({ row }) => (row.clientId ?? 'none') === clientId);
  if (service) tests.push(({ row }) => row.service === service);
  if (overage) tests.push(({ row }) => row.overage === overage);
  if (status) tests.push(({ line }) => statusOf(line) === status);
  if (runsOutInDays !== undefined) {
    tests.push((entry) => (runOutTime(entry) ?? Infinity) <= now + runsOutInDays * DAY);
  }
  return tests;
}

/** One version of the rows. Each order is worked out once, so a request only filters. */
export class Table {
  private readonly orders = new Map<string, Entry[]>();

  constructor(private readonly entries: Entry[]) {}

  find(query: FleetQuery, moment: Moment): Entry[] {
    const { sort, order } = query;
    const tests = [...choiceTests(query, moment), ...rangeTests(query), ...this.textTests(query)];
    const sorted = sort === 'status' ? this.sorted('nickname', 'asc') : this.sorted(sort, order);
    const found = sorted.filter((entry) => tests.every((passes) => passes(entry)));
    if (sort !== 'status') return found;
    const byStatus = groupBy(found, ({ line }) => moment.statusOf(line));
    const statuses = order === 'asc' ? WORST_FIRST : WORST_FIRST.toReversed();
    return statuses.flatMap((status) => byStatus.get(status) ?? []);
  }

  private textTests(filter: FleetFilter): Test[] {
    const tests = TEXT_COLUMNS.flatMap((column): Test[] => {
      const needle = fold(filter[column] ?? '');
      return needle ? [({ row }) => folded(row[column] ?? '').includes(needle)] : [];
    });
    for (const wanted of splitTags(filter.tags ?? '').map(fold)) {
      tests.push(({ row }) => row.tags.some((tag) => folded(tag) === wanted));
    }
    const words = wordsOf(filter.search);
    if (words.length > 0) tests.push((entry) => hasWords(words, searchTextOf(entry)));
    return tests;
  }

  /** Missing values come last either way. Ties keep the fleet's order, so that pages are stable. */
  private sorted(column: StoredColumn, order: SortOrder): Entry[] {
    const known = this.orders.get(`${column} ${order}`);
    if (known) return known;
    const keyed: { entry: Entry; key: string | number }[] = [];
    const missing: Entry[] = [];
    for (const entry of this.entries) {
      const value = valueOf(entry, column);
      if (value === null) missing.push(entry);
      else keyed.push({ entry, key: typeof value === 'string' ? sortKey(value) : value });
    }
    const direction = order === 'asc' ? 1 : -1;
    keyed.sort((a, b) => (a.key === b.key ? 0 : direction * (a.key < b.key ? -1 : 1)));
    const sorted = [...keyed.map(({ entry }) => entry), ...missing];
    this.orders.set(`${column} ${order}`, sorted);
    return sorted;
  }
}

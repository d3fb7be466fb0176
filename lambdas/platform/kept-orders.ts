import { sortBy, type SortValue } from '#shared/api/lists';

/** Rows that never change, each order of which is worked out once: sorting a fleet by text is slow. */
export class KeptOrders<Row> {
  private readonly orders = new Map<string, Row[]>();

  constructor(readonly rows: Row[]) {}

  /** One `name` must always come with the same `valueOf`. The result is shared: do not change it. */
  by(name: string, valueOf: (row: Row) => SortValue, order: 'asc' | 'desc' = 'asc'): Row[] {
    const key = `${name} ${order}`;
    const sorted = this.orders.get(key) ?? sortBy(this.rows, valueOf, order);
    this.orders.set(key, sorted);
    return sorted;
  }
}

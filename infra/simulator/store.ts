import { appendFileSync, existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';

/** Records by id, in order of creation. Change one by `put`, so that the change is saved. */
export interface Collection<Row> {
  get(id: string): Row | undefined;
  all(): Row[];
  put(id: string, row: Row): Row;
  delete(id: string): void;
}

/** The simulator's state: in memory, with each change appended to a file that a restart replays. */
export class Store {
  // A row's type is known only to the `defineCollection` call that names its collection.
  private readonly collections = new Map<string, Map<string, ReturnType<JSON['parse']>>>();
  private isSaving = true;
  private readonly changeCounts = new Map<string, number>();
  /** The collections that have been opened since `derived` last began to work. */
  private opened = new Set<string>();
  private readonly derivations = new Map<
    string,
    { sources: string[]; stamp: string; value: ReturnType<JSON['parse']> }
  >();

  constructor(private readonly path: string | null) {
    if (!path || !existsSync(path)) return;
    // The last line is empty, or was cut short by a kill.
    for (const line of readFileSync(path, 'utf8').split('\n').slice(0, -1)) {
      const [name, id, row] = JSON.parse(line);
      if (row === null) this.rowsOf(name).delete(id);
      else this.rowsOf(name).set(id, row);
    }
    this.compact();
  }

  collection<Row>(name: string): Collection<Row> {
    const rows = this.rowsOf(name);
    this.opened.add(name);
    const save = (id: string, row: Row | null) => {
      this.changeCounts.set(name, (this.changeCounts.get(name) ?? 0) + 1);
      if (!this.path || !this.isSaving) return;
      appendFileSync(this.path, `${JSON.stringify([name, id, row])}\n`);
    };
    return {
      get: (id) => rows.get(id),
      all: () => [...rows.values()],
      put: (id, row) => {
        rows.set(id, row);
        save(id, row);
        return row;
      },
      delete: (id) => {
        rows.delete(id);
        save(id, null);
      },
    };
  }

  /** Works a value out again only after a change to a collection that it read. Do not nest calls. */
  derived<Value>(key: string, workOut: () => Value): Value {
    const stampOf = (sources: string[]) =>
      sources.map((name) => this.changeCounts.get(name)).join();
    const kept = this.derivations.get(key);
    if (kept && kept.stamp === stampOf(kept.sources)) return kept.value;
    this.opened = new Set();
    const value = workOut();
    const sources = [...this.opened];
    this.derivations.set(key, { sources, stamp: stampOf(sources), value });
    return value;
  }

  /** Saves many changes as one. */
  inBulk<Result>(change: () => Result): Result {
    this.isSaving = false;
    try {
      return change();
    } finally {
      this.isSaving = true;
      this.compact();
    }
  }

  private rowsOf(name: string) {
    const rows = this.collections.get(name) ?? new Map();
    this.collections.set(name, rows);
    return rows;
  }

  private compact(): void {
    if (!this.path) return;
    const lines = [...this.collections].flatMap(([name, rows]) =>
      [...rows].map(([id, row]) => `${JSON.stringify([name, id, row])}\n`),
    );
    writeFileSync(`${this.path}.next`, lines.join(''));
    renameSync(`${this.path}.next`, this.path);
  }
}

export function defineCollection<Row>(name: string) {
  return (store: Store) => store.collection<Row>(name);
}

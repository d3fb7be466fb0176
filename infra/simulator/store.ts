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
    const save = (id: string, row: Row | null) => {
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

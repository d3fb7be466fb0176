import type { Change, Level, Range, Reader } from './storage';

interface Overwritten {
  at: number;
  key: string;
  /** Undefined where the key was new. */
  value: unknown;
}

function isWithin(key: string, { gt, gte, lt, lte }: Range): boolean {
  const isAbove = gt === undefined ? key >= (gte ?? '') : key > gt;
  return isAbove && (lte === undefined ? lt === undefined || key < lt : key <= lte);
}

/** What recent writes replaced, from which the tables and indexes can be read as they were. */
export class RecentPast {
  /** Oldest first. */
  private overwritten: Overwritten[] = [];

  constructor(
    private readonly level: Level,
    private readonly now: () => number,
    private readonly keptMs: number,
  ) {}

  /** Call it just before the changes are saved. */
  remember(changes: Change[]): void {
    const at = this.now();
    this.overwritten = [
      ...this.overwritten.filter((each) => each.at >= at - this.keptMs),
      ...changes.map(({ key }) => ({ at, key, value: this.level.getSync(key) })),
    ];
  }

  readerAt(moment: number): Reader {
    return {
      getSync: (key) => {
        const first = this.overwritten.find((each) => each.at > moment && each.key === key);
        return first ? structuredClone(first.value) : this.level.getSync(key);
      },
      values: (range) => this.valuesAt(moment, range),
    };
  }

  private async *valuesAt(moment: number, { reverse, limit = -1, ...bounds }: Range) {
    const values = new Map(await this.level.iterator(bounds).all());
    for (const { at, key, value } of this.overwritten.toReversed()) {
      if (at > moment && isWithin(key, bounds)) values.set(key, structuredClone(value));
    }
    const keys = [...values.keys()].filter((key) => values.get(key) !== undefined).sort();
    if (reverse) keys.reverse();
    for (const key of limit < 0 ? keys : keys.slice(0, limit)) yield values.get(key);
  }
}

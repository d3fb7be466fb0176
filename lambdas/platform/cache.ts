/** Loads a value. `previous` is the one that it replaces, whose unchanged pieces may be reused. */
type Load<Value> = (previous: Value | undefined) => Value | Promise<Value>;

interface Entry<Value> {
  stamp: unknown;
  until: number;
  value: Value;
}

/**
 * Keeps costly reads in a warm function's memory. A value lasts until its stamp changes, and never
 * longer than `maxAgeMs`: after a restore from backup, an old stamp can stand for other data.
 */
export class Cache<Value> {
  private readonly kept = new Map<string, Entry<Value>>();
  /** The parts of one request often ask for the same value together. */
  private readonly loading = new Map<string, Entry<Promise<Value>>>();

  constructor(private readonly maxAgeMs: number) {}

  /** `stamp` is a version, or anything else that `===` can compare. Values are shared: change none. */
  async get(key: string, load: Load<Value>, stamp?: unknown): Promise<Value> {
    const now = Date.now();
    const kept = this.kept.get(key);
    const live = kept && now < kept.until ? kept : undefined;
    if (live && live.stamp === stamp) return live.value;
    const underWay = this.loading.get(key);
    if (underWay && underWay.stamp === stamp && now < underWay.until) return underWay.value;

    const own = { stamp, until: now + this.maxAgeMs, value: Promise.resolve(load(live?.value)) };
    this.loading.set(key, own);
    const isLatest = () => this.loading.get(key) === own;
    try {
      const value = await own.value;
      if (isLatest()) this.kept.set(key, { ...own, value });
      return value;
    } finally {
      if (isLatest()) this.loading.delete(key);
    }
  }

  forget(key: string): void {
    this.kept.delete(key);
    this.loading.delete(key);
  }
}

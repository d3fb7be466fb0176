/** Loads a value. `previous` is the one that it replaces, whose unchanged pieces may be reused. */
type Load<Value> = (previous: Value | undefined) => Value | Promise<Value>;

/**
 * Keeps costly reads in a warm function's memory. A value lasts until its stamp changes, and never
 * longer than `maxAgeMs`: after a restore from backup, an old stamp can stand for other data.
 */
export class Cache<Value> {
  private readonly kept = new Map<string, { stamp: unknown; until: number; value: Value }>();

  constructor(private readonly maxAgeMs: number) {}

  /** `stamp` is a version, or anything else that `===` can compare. Values are shared: change none. */
  async get(key: string, load: Load<Value>, stamp?: unknown): Promise<Value> {
    const now = Date.now();
    const kept = this.kept.get(key);
    const live = kept && now < kept.until ? kept : undefined;
    if (live && live.stamp === stamp) return live.value;
    const value = await load(live?.value);
    this.kept.set(key, { stamp, until: now + this.maxAgeMs, value });
    return value;
  }

  forget(key: string): void {
    this.kept.delete(key);
  }
}

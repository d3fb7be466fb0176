/** The one time that the host, its functions and the simulator share. Tests move it. */
export class Clock {
  /** Shared with the functions' worker threads, which add it to `Date`. */
  readonly offset = new Float64Array(new SharedArrayBuffer(8));

  readonly now = (): number => Date.now() + (this.offset[0] ?? 0);

  advance(ms: number): void {
    this.offset[0] = (this.offset[0] ?? 0) + ms;
  }

  set(epochMs: number): void {
    this.offset[0] = epochMs - Date.now();
  }
}

import type { Span } from '../downtime/spans';

export type { Span };

/** All time except our own gaps, in which nothing can be said of any line. */
export class KnownTime {
  /** Apart and in order, each with the length of all those before it. */
  private readonly gaps: (Span & { earlier: number })[] = [];

  constructor(gaps: Span[]) {
    for (const { from, to } of gaps.toSorted((a, b) => a.from - b.from)) {
      if (to <= from) continue;
      const last = this.gaps.at(-1);
      if (last && from <= last.to) last.to = Math.max(last.to, to);
      else this.gaps.push({ from, to, earlier: last ? last.earlier + last.to - last.from : 0 });
    }
  }

  private lastGapBy(at: number) {
    let [low, high] = [0, this.gaps.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.gaps[middle]?.from ?? Infinity) <= at) low = middle + 1;
      else high = middle;
    }
    return low > 0 ? this.gaps[low - 1] : undefined;
  }

  private knownUntil(at: number): number {
    const gap = this.lastGapBy(at);
    return gap ? at - gap.earlier - (Math.min(at, gap.to) - gap.from) : at;
  }

  /** How many milliseconds between two times are outside every gap. */
  between(from: number, to: number): number {
    return to > from ? this.knownUntil(to) - this.knownUntil(from) : 0;
  }

  /** The time itself, or the end of the gap that it is in. */
  firstFrom(at: number): number {
    return Math.max(at, this.lastGapBy(at)?.to ?? at);
  }
}

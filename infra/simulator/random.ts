function mix(value: number): number {
  let mixed = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
  return (mixed ^ (mixed >>> 15)) >>> 0;
}

export function seedOf(text: string): number {
  let seed = 0;
  for (let at = 0; at < text.length; at++) seed = mix(seed + text.charCodeAt(at));
  return seed;
}

/** The same seed gives the same numbers, so a fleet or a reading can be worked out again. */
export class Random {
  private state: number;

  constructor(seed: number, variant = 0) {
    this.state = mix(seed + mix(variant));
  }

  /** From 0 up to, but not including, 1. */
  next(): number {
    this.state = (this.state + 0x9e3779b9) >>> 0;
    return mix(this.state) / 2 ** 32;
  }

  /** Both ends included. */
  int(min: number, max: number): number {
    return min + Math.floor(this.next() * (max - min + 1));
  }

  pick<Item>(items: readonly Item[]): Item {
    const item = items[this.int(0, items.length - 1)];
    if (item === undefined) throw new Error('There is nothing to pick from');
    return item;
  }

  /** The pattern with each `9` replaced by a digit and each `x` by a hex digit. */
  id(pattern: string): string {
    return pattern.replace(/[9x]/g, (kind) => this.int(0, kind === '9' ? 9 : 15).toString(16));
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const ranked = items.map((item) => ({ item, rank: this.next() }));
    return ranked.sort((a, b) => a.rank - b.rank).map(({ item }) => item);
  }
}

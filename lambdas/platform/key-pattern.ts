/** The names between braces in a key's pattern, such as `LINE#{serviceLineNumber}`. */
type PartNames<Pattern extends string> = Pattern extends `${string}{${infer Name}}${infer Rest}`
  ? Name | PartNames<Rest>
  : never;

export type KeyParts<Pattern extends string> = Record<PartNames<Pattern>, string | number>;

const PART = /\{(\w+)\}/;

/** One side of a key: fixed text with named parts. */
export class KeyPattern {
  readonly names: string[];
  /** The fixed text before, between and after the parts. */
  private readonly texts: string[];
  private readonly expression: RegExp;

  constructor(readonly pattern: string) {
    const pieces = pattern.split(PART);
    this.texts = pieces.filter((_, at) => at % 2 === 0);
    this.names = pieces.filter((_, at) => at % 2 === 1);
    const escaped = this.texts.map((text) => text.replace(/[^\w#]/g, '\\$&'));
    this.expression = new RegExp(`^${escaped.join('(.*?)')}$`, 's');
  }

  /** The key as far as its parts are given. */
  start(parts: object): { text: string; isWhole: boolean } {
    let text = this.texts[0] ?? '';
    for (const [at, name] of this.names.entries()) {
      const value: unknown = Reflect.get(parts, name);
      if (value === undefined || value === null) return { text, isWhole: false };
      text += `${value}${this.texts[at + 1]}`;
    }
    return { text, isWhole: true };
  }

  fill(parts: object): string {
    const { text, isWhole } = this.start(parts);
    if (!isWhole) throw new Error(`The key ${this.pattern} lacks a part after ${text}`);
    return text;
  }

  /** The parts of a stored key, as text. Only the last part may contain the separator. */
  read(key: string): Record<string, string> | null {
    const match = this.expression.exec(key);
    return match && Object.fromEntries(this.names.map((name, at) => [name, match[at + 1] ?? '']));
  }

  /** Whether both could give the same key, if a part may be any text. */
  overlaps(other: KeyPattern): boolean {
    if (this.names.length === 0) return other.read(this.pattern) !== null;
    if (other.names.length === 0) return other.overlaps(this);
    const [start = '', otherStart = ''] = [this.texts[0], other.texts[0]];
    const [end = '', otherEnd = ''] = [this.texts.at(-1), other.texts.at(-1)];
    return (
      (start.startsWith(otherStart) || otherStart.startsWith(start)) &&
      (end.endsWith(otherEnd) || otherEnd.endsWith(end))
    );
  }
}

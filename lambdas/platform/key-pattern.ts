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
    return canMatch(symbolsOf(this.pattern), symbolsOf(other.pattern));
  }
}

/** Parts that are counters or Starlink's account numbers, and so never hold the separator. */
const PLAIN_PARTS = ['{accountNumber}', '{block}', '{part}'];

/** A pattern as single characters and whole parts. */
function symbolsOf(pattern: string): string[] {
  return pattern.match(/\{\w+\}|./g) ?? [];
}

const isPart = (symbol: string | undefined) => symbol !== undefined && symbol.length > 1;

/** Whether a leading part can end here, or take in the other pattern's next character. */
function partCanMatch([part = '', ...rest]: string[], other: string[]): boolean {
  if (canMatch(rest, other)) return true;
  const [next, ...otherRest] = other;
  if (next === undefined || (next === '#' && PLAIN_PARTS.includes(part))) return false;
  return canMatch([part, ...rest], otherRest);
}

function canMatch(one: string[], other: string[]): boolean {
  if (isPart(one[0]) && partCanMatch(one, other)) return true;
  if (isPart(other[0])) return partCanMatch(other, one);
  if (one.length === 0 || other.length === 0) return one.length === other.length;
  return one[0] === other[0] && canMatch(one.slice(1), other.slice(1));
}

/** Keeps a part below DynamoDB's 400 KB, at up to three bytes a character. */
export const PART_CHARACTERS = 100_000;

/** Splits values, in order, into parts whose JSON fits one stored item and one request. */
export function splitIntoParts<Value>(values: Value[]): Value[][] {
  const parts: Value[][] = [];
  let room = 0;
  for (const value of values) {
    const size = JSON.stringify(value).length + ','.length;
    if (size > room) {
      parts.push([]);
      room = PART_CHARACTERS - '['.length;
    }
    parts.at(-1)?.push(value);
    room -= size;
  }
  return parts;
}

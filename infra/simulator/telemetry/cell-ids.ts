const doubles = new Map<string, number>();
/** By how `JSON.stringify` prints the double. */
const exactDigits = new Map<string, string>();

/** Stands for a cell's 64-bit id in a reply's body, until `withExactCellIds` writes it out. */
export function cellIdOf(cell: string | null): number | null {
  if (cell === null) return null;
  const known = doubles.get(cell);
  if (known) return known;
  const id = BigInt(`0x${cell}`);
  doubles.set(cell, Number(id));
  exactDigits.set(String(Number(id)), String(id));
  return Number(id);
}

/** Starlink sends all 18 digits, which `JSON.stringify` cannot. */
export function withExactCellIds(json: string): string {
  return json.replace(
    /,(\d{18})(?=[,\]])/g,
    (_, printed: string) => `,${exactDigits.get(printed) ?? printed}`,
  );
}

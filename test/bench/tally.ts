// A tally maps counters, such as `writeUnits` or `cpuMs:api`, to amounts.

export function sum(...tallies) {
  const total = {};
  for (const [name, amount] of tallies.flatMap(Object.entries)) {
    total[name] = (total[name] ?? 0) + amount;
  }
  return total;
}

export function times(tally, factor) {
  return Object.fromEntries(Object.entries(tally).map(([name, n]) => [name, n * factor]));
}

/** The counters named `kind:…`, as pairs of the rest of the name and the amount. */
export function entriesOf(tally, kind) {
  return Object.entries(tally)
    .filter(([name]) => name.startsWith(`${kind}:`))
    .map(([name, amount]) => [name.slice(kind.length + 1), amount]);
}

export function totalOf(tally, kind) {
  return entriesOf(tally, kind).reduce((total, [, amount]) => total + amount, 0);
}

export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
}

export async function timed(work) {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

const SMALLEST_ARC = 0.05;

/**
 * Each count's share of a ring, adding up to 1. A count above zero always gets an arc that can be
 * seen, so one down line among a thousand still shows.
 */
export function ringShares(counts: number[]): number[] {
  const total = counts.reduce((a, b) => a + b, 0);
  const arcs = counts.map((count) => (count > 0 ? Math.max(count / total, SMALLEST_ARC) : 0));
  const whole = arcs.reduce((a, b) => a + b, 0) || 1;
  return arcs.map((arc) => arc / whole);
}

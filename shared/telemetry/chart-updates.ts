import type { Chart } from './contracts';

/** The chart that a full call would give, from an earlier one and the changes since. */
export function withUpdate(held: Chart | undefined, update: Chart): Chart {
  const kept = held?.points.filter(({ at }) => at >= update.from && at < update.replacesFrom);
  return { ...update, replacesFrom: update.from, points: [...(kept ?? []), ...update.points] };
}

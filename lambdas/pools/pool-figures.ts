import { DAY, toIso } from '#shared/time/durations';
import type { PoolBlock } from '../starlink/pool-resources';
import { roundGb, sumGb } from '../usage/cycle';

/** A few hours of use say little about a month. */
const SHORTEST_BASIS = DAY;

/** What a pool holds and has used, and where the pace since its oldest live block began leads. */
export function poolFigures(blocks: PoolBlock[], now: number) {
  const totalGb = sumGb(blocks.map((block) => block.totalAmountGB));
  const usedGb = sumGb(blocks.map((block) => block.consumedAmountGB));
  const automatic = blocks.filter((block) => block.dataBlockType === 'Overage');
  const automaticBlocks = automatic.reduce((sum, block) => sum + block.blocksCount, 0);
  const held = { totalGb, usedGb, automaticBlocks, forecastGb: null, runsOutAt: null };
  if (blocks.length === 0) return { ...held, endsAt: null };

  const elapsed = now - Math.min(...blocks.map((block) => block.startDate));
  const end = Math.min(...blocks.map((block) => block.endDate));
  if (elapsed < SHORTEST_BASIS) return { ...held, endsAt: toIso(end) };

  const gbPerMs = usedGb / elapsed;
  const forecastGb = roundGb(usedGb + gbPerMs * Math.max(0, end - now));
  const leftGb = Math.max(0, totalGb - usedGb);
  const runsOutAt = forecastGb > totalGb ? toIso(Math.round(now + leftGb / gbPerMs)) : null;
  return { ...held, endsAt: toIso(end), forecastGb, runsOutAt };
}

/** Every line that is in the pool or drew on it, with the heaviest user first. */
export function memberShares(members: string[], blocks: PoolBlock[]) {
  const current = new Set(members);
  const used = new Map(members.map((serviceLineNumber) => [serviceLineNumber, 0]));
  for (const use of blocks.flatMap((block) => block.serviceLineUsage)) {
    used.set(use.serviceLineNumber, (used.get(use.serviceLineNumber) ?? 0) + use.consumedAmountGB);
  }
  const allGb = sumGb([...used.values()]);
  return [...used]
    .map(([serviceLineNumber, gb]) => ({
      serviceLineNumber,
      usedGb: roundGb(gb),
      sharePercent: allGb > 0 ? (100 * gb) / allGb : 100 / used.size,
      hasLeft: !current.has(serviceLineNumber),
    }))
    .sort((a, b) => b.usedGb - a.usedGb);
}

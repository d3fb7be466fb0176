import Big from 'big.js';
import { sumOf } from '#shared/money/money';
import type { Line } from '../lines/line';
import { sumGb, type Block, type Cycle } from '../usage/cycle';
import { spanOf } from './held-days';
import { NO_ORDERS } from './line-orders';
import { gapsOf, paidFrom } from './paid-days';

/** `poolShare` is the line's fraction of a block that lines share. */
export type OwnBlock = Block & { poolShare?: Big };

/** The lines that had service in the first cycle that reports a shared block. */
interface Sharers {
  cycleEnd: number;
  usedGb: Map<string, number>;
  totalGb: Big;
}

/** By block. */
export type SharedBlocks = Map<string, Sharers>;

function idOf(line: Line, { blockId, poolId, type, productId, startDate }: Block): string {
  return [line.accountNumber, blockId ?? `${poolId}#${type}#${productId}`, startDate].join('#');
}

function hadService(line: Line, cycle: Cycle): boolean {
  return paidFrom(gapsOf(line, NO_ORDERS), spanOf(cycle)) < cycle.end;
}

/** Notes what a line drew on shared pools in each cycle: its priority data, less its own blocks'. */
export function addSharer(shared: SharedBlocks, line: Line, cycles: Cycle[], pools: Set<string>) {
  const isPooled = (block: Block) => block.isShared || pools.has(block.poolId ?? '');
  for (const cycle of cycles.filter((each) => hadService(line, each))) {
    const [priorityGb] = cycle.totals;
    const own = cycle.blocks.filter((block) => !isPooled(block));
    const usedGb = Math.max(0, sumGb([priorityGb, ...own.map((block) => -block.consumedGb)]));
    for (const block of cycle.blocks.filter(isPooled)) {
      const known = shared.get(idOf(line, block));
      if (known && known.cycleEnd <= cycle.start) continue;
      const isFirstCycle = !known || cycle.end <= known.cycleEnd - (cycle.end - cycle.start) / 2;
      const sharers: Sharers = isFirstCycle
        ? { cycleEnd: cycle.end, usedGb: new Map(), totalGb: new Big(0) }
        : known;
      if (sharers.usedGb.has(line.serviceLineNumber)) continue;
      sharers.usedGb.set(line.serviceLineNumber, usedGb);
      sharers.totalGb = sumOf([sharers.totalGb, usedGb]);
      shared.set(idOf(line, block), sharers);
    }
  }
}

/** By use, or equally if there was none. */
function shareOf(line: Line, { usedGb, totalGb }: Sharers): Big {
  const own = usedGb.get(line.serviceLineNumber);
  if (own === undefined) return new Big(0);
  return totalGb.eq(0) ? new Big(1).div(usedGb.size) : new Big(own).div(totalGb);
}

/** The blocks that this cycle pays for. One that lasts for months belongs to its first cycle. */
export function ownBlocks(line: Line, cycle: Cycle, cycles: Cycle[], shared: SharedBlocks) {
  const earlier = cycles.filter((each) => each.start < cycle.start && hadService(line, each));
  const isCarriedOver = ({ blockId, startDate }: Block) =>
    blockId !== null &&
    startDate !== null &&
    earlier.some(({ blocks }) =>
      blocks.some((each) => each.blockId === blockId && each.startDate === startDate),
    );
  return cycle.blocks.flatMap((block): OwnBlock[] => {
    if (isCarriedOver(block)) return [];
    const sharers = shared.get(idOf(line, block));
    if (!sharers) return [block];
    const poolShare = shareOf(line, sharers);
    return poolShare.gt(0) && cycle.start < sharers.cycleEnd ? [{ ...block, poolShare }] : [];
  });
}

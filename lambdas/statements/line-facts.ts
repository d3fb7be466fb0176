import { boughtTopUps } from '../line-commands/top-ups';
import type { Line } from '../lines/line';
import type { Block, Cycle } from '../usage/cycle';
import { packedShards } from '../usage/usage-store';
import type { Purchase } from './cycle-charges';
import { daysByClient, daysWithoutService, spanOf } from './held-days';
import { isWithin, type Period } from './period';
import { claimSharedBlock } from './run-store';

function isCalculated(cycle: Cycle, period: Period): boolean {
  return isWithin(period, spanOf(cycle).end - 1);
}

/** When top-ups were bought in the portal. That matters only in a cycle with a change of hands. */
export async function purchasesOf(
  line: Line,
  cycles: Cycle[],
  period: Period,
): Promise<Purchase[]> {
  const changes = line.assignments.flatMap(({ from, to }) => (to ? [from, to] : [from]));
  const isNeeded = cycles.some(
    (cycle) =>
      isCalculated(cycle, period) &&
      cycle.blocks.some((block) => block.type === 'OneTimePurchase') &&
      changes.some((at) => cycle.start < Date.parse(at) && Date.parse(at) < cycle.end),
  );
  return isNeeded ? boughtTopUps(line.serviceLineNumber) : [];
}

/** Starlink names only the lines that drew on a block, so a pool's other lines must be looked for. */
export async function findSharedPools(lines: Line[]): Promise<Set<string>> {
  const [seen, shared] = [new Set<string>(), new Set<string>()];
  for (const accountNumber of new Set(lines.map((line) => line.accountNumber))) {
    for await (const { unpack } of packedShards(accountNumber)) {
      for (const { newest } of unpack()) {
        for (const poolId of new Set(newest?.blocks.flatMap((block) => block.poolId ?? []))) {
          (seen.has(poolId) ? shared : seen).add(poolId);
        }
      }
    }
  }
  return shared;
}

function idOf({ blockId, poolId, type, productId, startDate }: Block): string {
  return [blockId ?? `${poolId}#${type}#${productId}`, startDate].join('#');
}

/** The cycles without the blocks that another line, or another cycle, pays for. */
export async function withOwnBlocks(
  line: Line,
  cycles: Cycle[],
  period: Period,
  sharedPools: Set<string>,
): Promise<Cycle[]> {
  const isReportedElsewhere = (block: Block, cycle: Cycle) =>
    block.isShared ||
    (block.poolId !== null && sharedPools.has(block.poolId)) ||
    (block.blockId !== null &&
      block.startDate !== null &&
      cycles.some(
        (other) =>
          other !== cycle &&
          other.blocks.some(
            (each) => each.blockId === block.blockId && each.startDate === block.startDate,
          ),
      ));
  const own: Cycle[] = [];
  for (const cycle of cycles) {
    const mayPay = () =>
      isCalculated(cycle, period) &&
      daysByClient(line.assignments, spanOf(cycle), daysWithoutService(line)).size > 0;
    const claimant = `${line.serviceLineNumber}#${spanOf(cycle).start}`;
    const blocks: Block[] = [];
    for (const block of cycle.blocks) {
      const id = `${line.accountNumber}#${idOf(block)}`;
      const isOwn =
        !isReportedElsewhere(block, cycle) ||
        (mayPay() && (await claimSharedBlock(id, claimant)) === claimant);
      if (isOwn) blocks.push(block);
    }
    own.push({ ...cycle, blocks });
  }
  return own;
}

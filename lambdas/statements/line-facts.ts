import pMap from 'p-map';
import * as z from 'zod';
import type { Line } from '../fleet/line';
import { intentKey } from '../line-actions/line-command';
import { mainTable } from '../platform/tables';
import { findIntent } from '../starlink/spend-once';
import type { Block, Cycle } from '../usage/cycle';
import type { Purchase } from './cycle-charges';
import { daysByClient, spanOf } from './held-days';
import { isWithin, type Period } from './period';
import { claimSharedBlock } from './run-store';

const auditRowSchema = z.object({
  action: z.string(),
  at: z.string(),
  result: z.string(),
  after: z.object({ purchaseId: z.string(), count: z.int() }).nullable().catch(null),
});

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
  if (!isNeeded) return [];
  const query = { index: 'gsi1' as const, pk: `AUDIT#line#${line.serviceLineNumber}` };
  const confirmed = (await mainTable.query(query, auditRowSchema)).flatMap(
    ({ action, at, result, after }) =>
      action === 'line.topped_up' && result === 'succeeded' && after ? { ...after, at } : [],
  );
  // Each repeat that confirms a purchase has a row, perhaps days later. Its intent says when it was sent.
  const purchases = await pMap(
    new Map(confirmed.map((each) => [each.purchaseId, each])).values(),
    async ({ purchaseId, count, at }) => {
      const intent = await findIntent(intentKey(line, purchaseId));
      return { at: intent?.startedAt ?? Date.parse(at), count };
    },
    { concurrency: 8 },
  );
  return purchases.sort((a, b) => a.at - b.at);
}

/** The cycles without the shared blocks that another line, or another cycle, pays for. */
export async function withOwnBlocks(line: Line, cycles: Cycle[], period: Period): Promise<Cycle[]> {
  const own: Cycle[] = [];
  for (const cycle of cycles) {
    const mayPay = () =>
      isCalculated(cycle, period) && daysByClient(line.assignments, spanOf(cycle)).size > 0;
    const claimant = `${line.serviceLineNumber}#${spanOf(cycle).start}`;
    const blocks: Block[] = [];
    for (const block of cycle.blocks) {
      const { blockId, poolId, type, productId, startDate } = block;
      const id = [line.accountNumber, blockId ?? `${poolId}#${type}#${productId}`, startDate];
      const isOwn =
        !block.isShared ||
        (mayPay() && (await claimSharedBlock(id.join('#'), claimant)) === claimant);
      if (isOwn) blocks.push(block);
    }
    own.push({ ...cycle, blocks });
  }
  return own;
}

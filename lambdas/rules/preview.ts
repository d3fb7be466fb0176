import pMap from 'p-map';
import { gigabytesOf, topUpPrice, type DataBlock } from '#shared/catalog/product';
import { totalsByCurrency } from '#shared/money/money';
import type { PreviewCycle } from '#shared/rules/contracts';
import { ceilingOf, spends, type Rule } from '#shared/rules/rule';
import { findProduct } from '../catalog/product-store';
import type { Line } from '../lines/line';
import { sumGb, type Cycle } from '../usage/cycle';
import { readLineUsage } from '../usage/usage-store';
import { countBlocks } from './gather';
import { limitationOf } from './reach';

/** Each takes three reads, and a request must stay quick. */
const MAX_LINES = 200;

function blocksWanted(rule: Rule, demandGb: number, planGb: number, blockGb: number): number {
  if (rule.action === 'automatic') return Math.ceil((demandGb - planGb) / blockGb);
  return Math.floor(((demandGb * 100) / rule.atPercent - planGb) / blockGb) + 1;
}

/** Data that was used at the slow speed counts too: with more blocks it would have been priority. */
export function replay(rule: Rule, cycle: Cycle, block: DataBlock | null) {
  const extras = cycle.blocks.filter(
    ({ type }) => type === 'OneTimePurchase' || type === 'Overage',
  );
  const planGb = (cycle.allowanceGb ?? 0) - sumGb(extras.map((each) => each.totalGb));
  const [priorityGb, , standardGb] = cycle.totals;
  const demandGb = priorityGb + standardGb;
  const blockGb = block ? gigabytesOf(block) : 0;
  const wanted = blockGb && spends(rule) ? blocksWanted(rule, demandGb, planGb, blockGb) : 0;
  const blocks = Math.max(0, Math.min(wanted, ceilingOf(rule)));
  return {
    isReached: rule.action !== 'none' && demandGb * 100 >= rule.atPercent * planGb,
    blocks,
    cost: block && blocks > 0 ? topUpPrice(block, blocks) : [],
    isShort: demandGb > planGb + blocks * blockGb,
    blocksBought: countBlocks(cycle, 'OneTimePurchase') + countBlocks(cycle, 'Overage'),
  };
}

async function replayLine(rule: Rule, line: Line) {
  const [usage, product] = await Promise.all([
    readLineUsage(line),
    findProduct(line.accountNumber, line.productId ?? 'unknown'),
  ]);
  const block = limitationOf(line, product, usage?.plan) ? null : (product?.topUp ?? null);
  const closed = (usage?.cycles ?? []).filter((cycle) => cycle.end <= Date.now());
  const newestFirst = closed.slice(-3).reverse();
  const cycles = newestFirst.map((cycle) =>
    cycle.allowanceGb ? replay(rule, cycle, block) : null,
  );
  return { isLimited: block === null, cycles };
}

export async function previewRule(rule: Rule, lines: Line[]) {
  const step = Math.ceil(lines.length / MAX_LINES);
  const sample = lines.filter((_, position) => position % step === 0);
  const replayed = await pMap(sample, (line) => replayLine(rule, line), { concurrency: 16 });
  const totalOf = (cyclesAgo: number): PreviewCycle => {
    const results = replayed.flatMap(({ cycles }) => cycles[cyclesAgo - 1] ?? []);
    return {
      cyclesAgo,
      lines: results.length,
      linesReached: results.filter((each) => each.isReached).length,
      blocks: results.reduce((sum, each) => sum + each.blocks, 0),
      cost: totalsByCurrency(results.flatMap((each) => each.cost)),
      linesShort: results.filter((each) => each.isShort).length,
      blocksBought: results.reduce((sum, each) => sum + each.blocksBought, 0),
    };
  };
  return {
    lines: lines.length,
    linesReplayed: sample.length,
    linesLimited: replayed.filter((each) => each.isLimited).length,
    cycles: [1, 2, 3].map(totalOf),
  };
}

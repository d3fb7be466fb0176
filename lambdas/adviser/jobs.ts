import * as z from 'zod';
import type { Advice } from '#shared/adviser/contracts';
import { productsOf } from '../catalog/product-store';
import type { JobHandlers, JobRun } from '../jobs/job-runner';
import { allOrdersOf } from '../line-commands/order-store';
import type { Line } from '../lines/line';
import { heldSince } from '../lines/line-access';
import { linesOfAccount, loadFleet } from '../lines/read-model';
import { groupBy } from '../platform/chunks';
import { announce } from '../platform/events';
import { isKeptByRule } from '../rules/reach';
import { loadRuleBook } from '../rules/rule-store';
import { priceBookOf } from '../statements/price-book';
import { loadPriceRules } from '../statements/rule-store';
import type { Cycle } from '../usage/cycle';
import { packedShards, readShardHistory, shardOf } from '../usage/usage-store';
import * as store from './advice-store';
import { advise, measure, type Catalogue } from './advise';
import { marginChangeOf } from './margin';

export const ADVICE_JOB = 'plan-advice';

const PLAN_ORDERS = ['change_package', 'set_recurring_data', 'join_pool'];

/** A line's first cycle has a prorated limit, so a package's allowance is the largest seen. */
async function readCatalogue(accountNumber: string): Promise<Catalogue> {
  const metered: Catalogue['metered'] = new Map();
  for await (const { unpack } of packedShards(accountNumber)) {
    for (const { plan, newest } of unpack()) {
      const terms = newest?.overageLines.findLast((each) => each.productId === plan?.productId);
      if (!plan?.productId || plan.family !== 'metered' || !terms) continue;
      const { limitGb: allowanceGb, pricePerGb } = terms;
      if (allowanceGb <= (metered.get(plan.productId)?.allowanceGb ?? 0)) continue;
      metered.set(plan.productId, { allowanceGb, pricePerGb, isMobile: plan.isMobilePlan });
    }
  }
  return { products: await productsOf(accountNumber), metered };
}

async function readContext(accountNumber: string) {
  return {
    catalogue: await readCatalogue(accountNumber),
    rules: await loadRuleBook(),
    prices: priceBookOf(await loadPriceRules()),
  };
}

/** Usage does not show what is ordered for the next cycle, and advice must not undo that. */
export async function hasPlanOrderSince(serviceLineNumber: string, since: number) {
  return (await allOrdersOf(serviceLineNumber))
    .filter(({ type }) => PLAN_ORDERS.includes(type))
    .filter(({ outcome }) => outcome === 'done' || outcome === 'unconfirmed')
    .some(({ orderedAt }) => Date.parse(orderedAt) >= since);
}

async function adviseLine(
  line: Line,
  cycles: Cycle[],
  { catalogue, rules, prices }: Awaited<ReturnType<typeof readContext>>,
): Promise<Advice | null> {
  const { serviceLineNumber, clientId, productId } = line;
  if (!productId || !store.canChangePlan(line)) return null;
  const product = catalogue.products.find((each) => each.productId === productId);
  const startedAt = line.startDate ? Date.parse(line.startDate) : 0;
  const history = {
    productId,
    terminals: line.terminals.length,
    cycles,
    since: Math.max(startedAt, heldSince(line), line.pauses.at(-1)?.to ?? 0),
    getsExtras: line.optInProductId !== null || isKeptByRule(rules, line, product, null),
  };
  const finding = advise(history, catalogue, Date.now());
  if (!finding || (await hasPlanOrderSince(serviceLineNumber, cycles.at(-1)?.start ?? 0))) {
    return null;
  }
  const advice = { ...finding, serviceLineNumber, clientId };
  return { ...advice, marginChange: marginChangeOf(advice, catalogue.products, prices) };
}

async function workOutAdvice(run: JobRun): Promise<void> {
  const { accountNumber } = run;
  const context = await readContext(accountNumber);
  const applied = groupBy(await store.listApplied(), (each) => each.serviceLineNumber);
  const byShard = groupBy(linesOfAccount(await loadFleet(), accountNumber), shardOf);
  const from = z.int().catch(0).parse(run.checkpoint);

  for (const [shard, lines] of [...byShard].sort(([a], [b]) => a - b)) {
    if (shard < from) continue;
    await run.report({ label: 'Replaying cycles', done: shard, total: byShard.size }, shard);
    const histories = await readShardHistory(lines);
    const advice: Advice[] = [];
    let cycleEnd = Number.MAX_SAFE_INTEGER;
    for (const line of lines) {
      const cycles = histories.get(line.serviceLineNumber)?.cycles ?? [];
      const found = await adviseLine(line, cycles, context);
      if (found) {
        advice.push(found);
        cycleEnd = Math.min(cycleEnd, cycles.at(-1)?.end ?? cycleEnd);
      }
      for (const each of applied.get(line.serviceLineNumber) ?? []) {
        const measured = measure(each, cycles, Date.now());
        const isKnown =
          measured.cyclesMeasured === each.cyclesMeasured &&
          measured.realSaving === each.realSaving;
        if (!isKnown) await store.saveApplied({ ...each, ...measured });
      }
    }
    await store.saveAdvice({ accountNumber, shard }, advice, cycleEnd);
  }
  await store.renewAdviceStamp();
  await announce(['adviser']);
}

export const adviserJobs = { [ADVICE_JOB]: workOutAdvice } satisfies Partial<JobHandlers>;

import Big from 'big.js';
import { normaliseLineNumber } from '#shared/fleet/ids';
import { DAY, toIso } from '#shared/time/durations';
import type { UsagePlan } from '#shared/usage/contracts';
import type { StarlinkCycle, StarlinkPool, StarlinkUsage } from '../starlink/usage-resources';
import { roundGb, sumDays, sumGb, type Amounts, type Block, type Cycle } from './cycle';

export interface ReportedUsage {
  /** Oldest first. */
  cycles: Cycle[];
  plan: UsagePlan | null;
  /** The present product began within these cycles, and later than the line did. */
  hasChangedPlan?: boolean;
}

type Figure = number | null | undefined;

const gb = (figure: Figure) => roundGb(figure ?? 0);
const isoOrNull = (time: number | null) => (time === null ? null : toIso(time));

/** Not cut to the currency's unit: a price per GB may be a fraction of a cent. */
const price = (figure: Figure) => new Big(figure ?? 0).round(6).toFixed();

function daysOf(cycle: StarlinkCycle): Cycle['days'] {
  const days = new Map<number, Amounts>();
  for (const day of cycle.dailyDataUsage) {
    days.set(Math.floor(day.date / DAY), [
      gb(day.priorityGB),
      gb(day.optInPriorityGB),
      gb(day.standardGB),
      gb(day.nonBillableGB),
    ]);
  }
  return [...days].filter(([, amounts]) => amounts.some(Boolean)).sort(([a], [b]) => a - b);
}

function blocksOf(pools: StarlinkPool[], serviceLineNumber: string): Block[] {
  return pools.flatMap((pool) =>
    pool.dataBlocks
      .filter((block) => block.blocksCount !== 0)
      .map((block) => ({
        poolId: pool.dataPoolId,
        blockId: block.dataBlockId,
        type: block.dataBlockType,
        productId: block.productId,
        startDate: isoOrNull(block.startDateUtc),
        expirationDate: isoOrNull(block.expirationDateUtc),
        count: block.blocksCount ?? 1,
        perBlockGb: gb(block.perBlockAmountGB),
        totalGb: gb(block.totalAmountGB),
        consumedGb: gb(block.consumedAmountGB),
        perBlockPrice: price(block.perBlockPrice),
        totalPrice: price(block.totalPrice),
        currency: block.isoCurrencyCode,
        isShared: block.serviceLineUsage.some(
          (user) =>
            normaliseLineNumber(user.serviceLineNumber ?? serviceLineNumber) !== serviceLineNumber,
        ),
      })),
  );
}

function cycleOf(cycle: StarlinkCycle, usage: StarlinkUsage, isNewest: boolean): Cycle {
  const plan = isNewest ? usage.servicePlan : null;
  const days = daysOf(cycle);
  const [priority, optIn, standard, nonBillable] = sumDays(days);
  const planPools = plan?.dataPoolUsage ? [plan.dataPoolUsage] : [];
  const pools = cycle.dataPoolUsage.length > 0 ? cycle.dataPoolUsage : planPools;
  const blocks = blocksOf(pools, usage.serviceLineNumber);
  // A cycle lists no overage line until something is charged, but the plan names the price.
  const planLines = plan?.overageLine ? [plan.overageLine] : [];
  const overageLines = cycle.overageLines.length > 0 ? cycle.overageLines : planLines;
  const limits = [
    plan?.usageLimitGB,
    sumGb(blocks.map((block) => block.totalGb)),
    overageLines.at(-1)?.usageLimitGB,
  ];
  return {
    start: cycle.startDate,
    end: cycle.endDate,
    totals: [
      gb(cycle.totalPriorityGB ?? priority),
      gb(cycle.totalOptInPriorityGB ?? optIn),
      gb(cycle.totalStandardGB ?? standard),
      gb(cycle.totalNonBillableGB ?? nonBillable),
    ],
    days,
    allowanceGb: limits.map(gb).find((limit) => limit > 0) ?? null,
    productId: plan?.productId ?? null,
    currency: usage.servicePlan?.isoCurrencyCode ?? null,
    overageLines: overageLines.map((line) => ({
      productId: line.productId,
      activeFrom: isoOrNull(line.activeFrom),
      limitGb: gb(line.usageLimitGB),
      consumedGb: gb(line.consumedAmountGB),
      overageGb: gb(line.overageAmountGB),
      pricePerGb: price(line.pricePerGB),
      price: price(line.overagePrice),
    })),
    blocks,
  };
}

function beganLater(plan: NonNullable<StarlinkUsage['servicePlan']>, cycles: Cycle[]): boolean {
  const { activeFrom, subscriptionActiveFrom } = plan;
  if (activeFrom === null || subscriptionActiveFrom === null) return false;
  return activeFrom > Math.max(subscriptionActiveFrom, cycles[0]?.start ?? Infinity);
}

/** Starlink's record of a line in the form that is stored. The same record always gives the same. */
export function reportedUsage(usage: StarlinkUsage): ReportedUsage {
  const distinct = new Map(usage.billingCycles.map((cycle) => [cycle.startDate, cycle]));
  const cycles = [...distinct.values()]
    .sort((a, b) => a.startDate - b.startDate)
    .map((cycle, position) => cycleOf(cycle, usage, position === distinct.size - 1));
  const plan = usage.servicePlan;
  if (!plan) return { cycles, plan: null };

  const blocks = cycles.at(-1)?.blocks ?? [];
  return {
    cycles,
    hasChangedPlan: beganLater(plan, cycles),
    plan: {
      family: blocks.length > 0 || plan.dataPoolUsage?.dataBlocks.length ? 'blocks' : 'metered',
      productId: plan.productId,
      isMobilePlan: plan.productId ? plan.isMobilePlan : null,
      overageName: plan.overageName,
      currency: plan.isoCurrencyCode,
      isOptedIn: plan.isOptedIntoOverage,
      sharesPool: blocks.some((block) => block.isShared),
    },
  };
}

import { toIso } from '#shared/time/durations';
import { findDataProduct, type Block } from '../plans';
import type { SimLine } from '../records';
import { hundredths, type SimCycle } from './consumption';
import type { SimDay } from './controls';

const timestamps = new Map<number, string>();

/** Starlink writes an offset, not `Z`. Cached, as a year of a large fleet has a million days. */
function timestamp(at: number): string {
  const text = timestamps.get(at) ?? toIso(at).replace('.000Z', '+00:00');
  timestamps.set(at, text);
  return text;
}

function total(cycle: SimCycle, field: keyof SimDay): number {
  return hundredths(cycle.days.reduce((sum, day) => sum + day[field], 0));
}

function overageLineOf(cycle: SimCycle) {
  const { product } = cycle;
  if (product?.family !== 'metered') return undefined;
  const overageAmountGB = total(cycle, 'optInPriorityGB');
  return {
    restricted: product.isMobile ? 1 : 3,
    unrestricted: product.isMobile ? 2 : 4,
    pricePerGB: product.overagePricePerGb,
    usageLimitGB: cycle.allowanceGb,
    overageAmountGB,
    consumedAmountGB: hundredths(total(cycle, 'priorityGB') - overageAmountGB),
    overagePrice: hundredths(overageAmountGB * product.overagePricePerGb),
    productId: `${product.productReferenceId}-overage`,
    dataOverageType: 1,
    activeFrom: timestamp(cycle.start),
  };
}

/** Opting in on a block plan buys a top-up each time that the data runs out. */
function poolOf(line: SimLine, cycle: SimCycle) {
  const topUp = cycle.product?.topUp;
  if (!topUp) return undefined;
  const automatic = {
    productId: topUp.productId,
    count: Math.ceil(total(cycle, 'optInPriorityGB') / topUp.gigabytes),
  };
  const bought: [string, Block[]][] = [
    ['RecurringPerBillingCycle', cycle.recurring],
    ['OneTimePurchase', cycle.topUps],
    ['Overage', [automatic]],
  ];
  const { accountNumber, serviceLineNumber } = line;
  let toPlace = total(cycle, 'priorityGB');
  const dataBlocks = bought.flatMap(([dataBlockType, blocks]) =>
    blocks.map(({ productId, count }, position) => {
      const { gigabytes = 0, price = 0 } = findDataProduct(productId) ?? {};
      const consumedAmountGB = hundredths(Math.min(toPlace, count * gigabytes));
      toPlace -= consumedAmountGB;
      return {
        dataBlockId: `${serviceLineNumber}-${cycle.start}-${dataBlockType}-${position}`,
        startDateUtc: timestamp(cycle.start),
        expirationDateUtc: timestamp(cycle.end),
        totalAmountGB: count * gigabytes,
        consumedAmountGB,
        perBlockAmountGB: gigabytes,
        dataBlockType,
        productId,
        blocksCount: count,
        perBlockPrice: price,
        totalPrice: count * price,
        isoCurrencyCode: 'USD',
        serviceLineUsage: [{ serviceLineNumber, consumedAmountGB }],
        monthlyUsage: [],
      };
    }),
  );
  const lastUpdated = timestamp(cycle.days.at(-1)?.at ?? cycle.start);
  return { accountNumber, dataPoolId: `POOL-${serviceLineNumber}`, lastUpdated, dataBlocks };
}

function presentCycle(line: SimLine, cycle: SimCycle) {
  const overageLine = overageLineOf(cycle);
  const pool = poolOf(line, cycle);
  return {
    startDate: timestamp(cycle.start),
    endDate: timestamp(cycle.end),
    dailyDataUsage: cycle.days.map(({ at, ...day }) => ({ date: timestamp(at), ...day })),
    // Starlink drops an overage line that nothing was charged on.
    overageLines: overageLine?.overageAmountGB ? [overageLine] : [],
    dataPoolUsage: pool ? [pool] : [],
    totalPriorityGB: total(cycle, 'priorityGB'),
    totalStandardGB: total(cycle, 'standardGB'),
    totalOptInPriorityGB: total(cycle, 'optInPriorityGB'),
    totalNonBillableGB: total(cycle, 'nonBillableGB'),
  };
}

function presentPlan(line: SimLine, cycle: SimCycle) {
  const pool = poolOf(line, cycle);
  const overageName = cycle.product?.isMobile ? 'Mobile Priority Data' : 'Priority Data';
  return {
    productId: line.productReferenceId,
    isoCurrencyCode: 'USD',
    isMobilePlan: cycle.product?.isMobile ?? false,
    activeFrom: line.startDate,
    subscriptionActiveFrom: line.startDate,
    subscriptionEndDate: line.endDate,
    overageName: pool ? 'Top-Up Data' : overageName,
    overageDescription: 'More priority data once the allowance is used',
    isOptedIntoOverage: Boolean(line.optInProductId),
    overageLineDeactivatedDate: null,
    overageLine: overageLineOf(cycle),
    dataPoolUsage: pool,
    usageLimitGB:
      pool?.dataBlocks.reduce((sum, block) => sum + block.totalAmountGB, 0) ?? cycle.allowanceGb,
    dataCategoryMapping: {},
  };
}

/** A line's record in a usage query's reply. */
export function presentUsage(line: SimLine, cycles: SimCycle[], now: number) {
  const newest = cycles.at(-1);
  return {
    accountNumber: line.accountNumber,
    serviceLineNumber: line.serviceLineNumber,
    startDate: toIso(cycles[0]?.start ?? now),
    endDate: toIso(newest?.end ?? now),
    billingCycles: cycles.map((cycle) => presentCycle(line, cycle)),
    servicePlan: newest && presentPlan(line, newest),
    lastUpdated: toIso(now),
  };
}

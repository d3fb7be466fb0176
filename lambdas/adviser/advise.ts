import type { Applied, Advice, Setup } from '#shared/adviser/contracts';
import { blocksKey } from '#shared/catalog/package-change';
import type { Product, RecurringBlocks } from '#shared/catalog/product';
import { sumOf, toAmount } from '#shared/money/money';
import { DAY, toIso } from '#shared/time/durations';
import { groupBy } from '../platform/chunks';
import { roundGb, sumGb, type Cycle } from '../usage/cycle';
import { extrasOf } from '../usage/extras';
import { blockSetup, cheapest, cheapestMixes, cycleCost, meteredSetup } from './setups';
import type { MeteredTerms } from './setups';

const MIN_CYCLES = 3;
const MAX_CYCLES = 6;
const MEASURED_CYCLES = 12;

export interface Catalogue {
  products: Product[];
  /** By product, for those that some line is on. */
  metered: Map<string, MeteredTerms & { isMobile: boolean | null }>;
}

export interface History {
  productId: string;
  terminals: number;
  /** Oldest first, ending with the running one. */
  cycles: Cycle[];
  /** Cycles from before say nothing of the line as it is used today. */
  since: number;
  getsExtras: boolean;
}

/** Data used at the slow speed is demand too. */
function demandOf({ totals: [priorityGb, , standardGb] }: Cycle): number {
  return roundGb(priorityGb + standardGb);
}

function blocksOfType({ blocks }: Cycle, type: string) {
  return blocks.filter((block) => block.type === type && !block.isKept);
}

function recurringOf(cycle: Cycle): RecurringBlocks {
  const blocks = blocksOfType(cycle, 'RecurringPerBillingCycle');
  return [...groupBy(blocks, (block) => block.productId ?? '')].map(([productId, same]) => ({
    productId,
    count: same.reduce((sum, { count }) => sum + count, 0),
  }));
}

function paidForExtras(cycle: Cycle) {
  const topUps = cycle.blocks.filter((block) => block.type === 'OneTimePurchase');
  return sumOf([extrasOf(cycle).overageCost, ...topUps.map((block) => block.totalPrice)]);
}

/** Starlink calls Local and Global Priority both mobile, so only the data sold tells them apart. */
function blockSetups(own: Product, others: Product[], running: Cycle, peakGb: number) {
  const included = blocksOfType(running, 'IncludedWithBaseSubscription');
  const includedGb = sumGb(included.map((block) => block.totalGb));
  const setupsOf = (product: Product) =>
    cheapestMixes(product, peakGb).flatMap(
      (mix) => blockSetup(product, mix, product === own ? includedGb : 0) ?? [],
    );
  const alike = others
    .filter(({ topUp }) => topUp?.productId === own.topUp?.productId)
    .filter(({ dataBlocks }) => dataBlocks.every(({ currency }) => currency === own.currency));
  return {
    current: blockSetup(own, recurringOf(running), includedGb),
    all: alike.flatMap(setupsOf),
  };
}

function meteredSetups(own: Product, others: Product[], { metered }: Catalogue) {
  const ownTerms = metered.get(own.productId);
  const all = others.flatMap((product) => {
    const terms = metered.get(product.productId);
    const isAlike = terms && terms.isMobile !== null && terms.isMobile === ownTerms?.isMobile;
    return isAlike && !product.topUp ? [meteredSetup(product, terms)] : [];
  });
  return { current: ownTerms && meteredSetup(own, ownTerms), all };
}

type Finding = Omit<Advice, 'serviceLineNumber' | 'clientId' | 'marginChange'>;

/** The cheapest setup of the same kind, or null if none is cheaper or there is too little to go by. */
export function advise(history: History, catalogue: Catalogue, now: number): Finding | null {
  const { cycles, since, getsExtras } = history;
  const own = catalogue.products.find(({ productId }) => productId === history.productId);
  const running = cycles.at(-1);
  const whole = cycles
    .filter(({ start, end }) => start >= since && end <= now && end - start >= 28 * DAY)
    .slice(-MAX_CYCLES);
  if (!own || !running || running.end <= now || whole.length < MIN_CYCLES) return null;
  if ([...whole, running].some(({ blocks }) => blocks.some((block) => block.isShared))) return null;

  const { currency } = own;
  const usage = whole.map(demandOf);
  const offered = catalogue.products
    .filter((product) => product.offered && product.currency === currency)
    .filter(({ maxTerminals }) => history.terminals <= (maxTerminals ?? Infinity));
  const { current, all } = own.topUp
    ? blockSetups(own, offered, running, Math.max(...usage))
    : meteredSetups(own, offered, catalogue);
  const advised = cheapest(all, usage, getsExtras);
  if (!current || !advised || current.allowanceGb === 0 || isSame(current, advised)) return null;

  const currentCost = (cycle: Cycle) =>
    getsExtras || demandOf(cycle) <= current.allowanceGb
      ? cycleCost(current, demandOf(cycle))
      : paidForExtras(cycle).plus(current.monthlyPrice);
  const evidence = whole.map((cycle) => ({
    startDate: toIso(cycle.start),
    usedGb: demandOf(cycle),
    currentCost: toAmount(currentCost(cycle), currency),
    advisedCost: toAmount(cycleCost(advised, demandOf(cycle)), currency),
  }));
  const saved = sumOf(evidence.map((each) => each.currentCost)).minus(
    sumOf(evidence.map((each) => each.advisedCost)),
  );
  const saving = toAmount(saved.div(whole.length), currency);
  if (Number(saving) <= 0) return null;
  const reliesOnExtras = Math.max(...usage) > advised.allowanceGb;
  return { currency, current, advised, saving, reliesOnExtras, evidence };
}

function isSame(a: Setup, b: Pick<Setup, 'productId' | 'blocks'>): boolean {
  return a.productId === b.productId && blocksKey(a.blocks) === blocksKey(b.blocks);
}

/** What the old setup would have cost on the same usage, less what was paid, while the advice stood. */
export function measure(applied: Applied, cycles: Cycle[], now: number) {
  const { current, advised, currency } = applied;
  const closed = cycles.filter(
    ({ start, end }) => start >= Date.parse(applied.effectiveAt) && end <= now,
  );
  const changedAt = closed.findIndex(
    (cycle) =>
      !isSame(advised, {
        productId: cycle.productId ?? advised.productId,
        blocks: recurringOf(cycle),
      }),
  );
  const measured = closed.slice(0, changedAt < 0 ? undefined : changedAt).slice(0, MEASURED_CYCLES);
  const savings = measured.map((cycle) =>
    cycleCost(current, demandOf(cycle)).minus(advised.monthlyPrice).minus(paidForExtras(cycle)),
  );
  return { cyclesMeasured: measured.length, realSaving: toAmount(sumOf(savings), currency) };
}

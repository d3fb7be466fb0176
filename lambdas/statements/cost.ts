import Big from 'big.js';
import { sumOf, type Money } from '#shared/money/money';
import type { Sale } from '#shared/purchases/sale';
import type { ProductKind } from '#shared/statements/statement';
import type { Line } from '../lines/line';
import { groupBy } from '../platform/chunks';
import type { Cycle } from '../usage/cycle';
import type { CycleTerms } from './tally';
import type { LineOrders } from './line-orders';
import type { PaidDay } from './paid-days';
import type { PlanPeriod } from './plan-periods';
import type { OwnBlock } from './shared-blocks';

export interface BoughtTopUp {
  orderId?: string;
  at: number;
  count: number;
}

/** One cycle of a line in which it had service. */
export interface CycleFacts {
  line: Line;
  cycle: Cycle;
  terms: CycleTerms;
  blocks: OwnBlock[];
  periods: PlanPeriod[];
  days: PaidDay[];
  /** Top-ups bought through the portal, oldest first. */
  purchases: BoughtTopUp[];
  orders: LineOrders;
}

/** The fraction of a cost that falls to a client, or to nobody. */
export interface Share {
  clientId: string | null;
  fraction: Big;
  /** The client's days, if the product is charged by days. Otherwise it pays its fraction. */
  days?: PaidDay[];
}

/** What Starlink charges for one product in one cycle of a line. Its shares add up to 1. */
export interface Cost {
  kind: ProductKind;
  productId: string | null;
  /** Tells apart two costs of one product in a cycle. */
  tag: string;
  firstDay: number;
  lastDay: number;
  quantity: Big;
  gb: Big;
  /** Of one unit, or of a whole month. */
  unitCost: Money | null;
  /** Not rounded. */
  total: Money | null;
  poolId: string | null;
  shares: Share[];
  isUndated?: boolean;
  /** Set where a client bought these blocks at an agreed price. */
  sale?: Sale;
}

export const AUTOMATIC = '#automatic';

export function moneyOf(amount: Big.BigSource, currency: string | null | undefined): Money | null {
  return currency ? { amount: new Big(amount).toFixed(), currency } : null;
}

export function currencyOf({ cycle, terms }: CycleFacts): string | undefined {
  return cycle.currency ?? terms.planCost?.currency;
}

/** Who bears a day's cost. Starlink may report usage just outside the days that it charges. */
export function clientOn(days: PaidDay[], day: number): string | null {
  return (days.find((each) => each.day >= day) ?? days.at(-1))?.clientId ?? null;
}

export function sharesByDays(days: PaidDay[]): Share[] {
  return [...groupBy(days, (day) => day.clientId)].map(([clientId, own]) => ({
    clientId,
    fraction: new Big(own.length).div(days.length),
    days: own,
  }));
}

export interface Weight {
  clientId: string | null;
  weight: number;
}

/** In proportion to the weights, or to the days if nothing has any weight. */
export function sharesByWeight(weights: Weight[], days: PaidDay[]): Share[] {
  const positive = weights.filter(({ weight }) => weight > 0);
  const counted = positive.length > 0 ? positive : days.map((day) => ({ ...day, weight: 1 }));
  const sum = (some: Weight[]) => sumOf(some.map(({ weight }) => weight));
  const total = sum(counted);
  return [...groupBy(counted, (each) => each.clientId)].map(([clientId, own]) => ({
    clientId,
    fraction: sum(own).div(total),
  }));
}

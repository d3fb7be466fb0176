import type { SimProduct } from './products';

/** In epoch milliseconds, with the end excluded. */
export interface Span {
  start: number;
  end: number;
}

/** Oldest first. Each entry holds until the next, and may lie in the future. */
export type Timeline<Value> = (Value & { from: number })[];

export interface Block {
  productId: string;
  count: number;
}

/** Everything that was ever ordered for one service line. */
export interface Subscription {
  serviceLineNumber: string;
  billDay: number;
  /** A null product is no service. */
  products: Timeline<{ productId: string | null }>;
  /** Blocks added within a cycle are prorated, unless `isWhole`. */
  recurring: Timeline<{ blocks: Block[]; isWhole?: boolean }>;
  topUps: (Block & { at: number })[];
  optIns: Timeline<{ isOptedIn: boolean }>;
  pools: Timeline<{ dataPoolId: string | null; isConsuming: boolean }>;
}

export interface Pool {
  dataPoolId: string;
  nickname: string | null;
  /** The block plan that its members are on. */
  productId: string;
  /** It has `blocks` in each cycle that starts at or after this. */
  from: number;
  blocks: Block[];
  automaticTopUp: Timeline<{ isEnabled: boolean }>;
}

export interface SimDay {
  priorityGB: number;
  optInPriorityGB: number;
  standardGB: number;
  nonBillableGB: number;
}

/** What a site wants over a whole day, or exactly what Starlink has counted of it so far. */
export type Demand = { wantedGb: number } | { counted: Partial<SimDay> };

/** From `at` on, Starlink reports other figures for the day that starts at `day`. */
export interface Revision {
  serviceLineNumber: string;
  day: number;
  counted: Partial<SimDay>;
  at: number;
}

/** All that an account's usage and invoices are worked out from. */
export interface Books {
  products: SimProduct[];
  subscriptions: Subscription[];
  pools: Pool[];
  revisions: Revision[];
  demandOf(serviceLineNumber: string, day: number): Demand;
}

export function entryAt<Entry extends { from: number }>(timeline: Entry[], at: number) {
  return timeline.findLast(({ from }) => from <= at);
}

/** The entry replaces whatever was due from its time on. */
export function withEntry<Entry extends { from: number }>(timeline: Entry[], entry: Entry) {
  return [...timeline.filter(({ from }) => from < entry.from), entry];
}

export const hundredths = (amount: number) => Math.round(Number((amount * 100).toFixed(6))) / 100;

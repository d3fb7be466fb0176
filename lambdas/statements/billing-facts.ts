import pMap from 'p-map';
import type { Attachment } from '#shared/statements/price-contracts';
import { DAY, toIso } from '#shared/time/durations';
import { ordersBetween, type Order } from '../line-commands/order-store';
import { boughtTopUps } from '../line-commands/top-ups';
import type { Line } from '../lines/line';
import { loadFleet } from '../lines/read-model';
import { groupBy } from '../platform/chunks';
import type { Cycle } from '../usage/cycle';
import { packedShards, readShardHistory, shardOf } from '../usage/usage-store';
import type { BoughtTopUp } from './cost';
import type { Tally } from './tally';
import type { BillingFacts } from './line-costs';
import { affectsBilling, lineOrdersOf, type LineOrders } from './line-orders';
import { loadMonths } from './month-store';
import { priceBookOf, type PriceBook } from './price-book';
import { listAttachments, loadPriceRules } from './rule-store';
import { readTallies } from './run-store';
import { addSharer, type SharedBlocks } from './shared-blocks';

/** The 12 months that are open to revision, the month itself, and the cycle that reaches into them. */
const ORDERS_READ_BEFORE = 15 * 31 * DAY;

/** What every line's billing depends on. It is read once for a calculation. */
export interface Billing {
  book: PriceBook;
  lastRunId: string | undefined;
  attachments: Map<string, Attachment[]>;
  orders: Map<string | null, Order[]>;
  sharedBlocks: SharedBlocks;
}

/** A line's index is permanent, so it is in the same batch every month. */
function batchOf(line: Line): string {
  return `${line.accountNumber}#${String(shardOf(line)).padStart(6, '0')}`;
}

/** The lines of each usage shard, in the order of the batches' names. */
export function batchesOf(lines: Line[]): [name: string, lines: Line[]][] {
  return [...groupBy(lines, batchOf)].sort(([a], [b]) => (a < b ? -1 : 1));
}

/** Starlink names only the lines that drew on a block, so a pool's other lines must be looked for. */
async function findSharedPools(accounts: string[]): Promise<Map<string, string[]>> {
  const members = new Map<string, string[]>();
  for (const accountNumber of accounts) {
    for await (const { unpack } of packedShards(accountNumber)) {
      for (const { serviceLineNumber, poolIds, newest } of unpack()) {
        const named = poolIds ?? newest?.blocks.flatMap((block) => block.poolId ?? []);
        for (const poolId of new Set(named)) {
          const lines = members.get(poolId) ?? [];
          lines.push(serviceLineNumber);
          members.set(poolId, lines);
        }
      }
    }
  }
  return new Map([...members].filter(([, lines]) => lines.length > 1));
}

async function loadSharedBlocks(lines: Line[], accounts: string[], keepAlive: () => Promise<void>) {
  const pools = await findSharedPools(accounts);
  const poolIds = new Set(pools.keys());
  const members = new Set([...pools.values()].flat());
  const shared: SharedBlocks = new Map();
  for (const [, batch] of batchesOf(lines.filter((line) => members.has(line.serviceLineNumber)))) {
    const histories = await readShardHistory(batch);
    for (const line of batch) {
      addSharer(shared, line, histories.get(line.serviceLineNumber)?.cycles ?? [], poolIds);
    }
    await keepAlive();
  }
  return shared;
}

async function loadOrders(accounts: string[], since: number): Promise<Order[]> {
  const orders: Order[] = [];
  const between: [string, string] = [toIso(since), toIso(Date.now() + DAY)];
  for (const accountNumber of accounts) {
    for await (const order of ordersBetween({ accountNumber }, between)) {
      if (affectsBilling(order)) orders.push(order);
    }
  }
  return orders;
}

/** It calls only the tables. A job passes `keepAlive`, as large pools take a while to read. */
export async function loadBilling(keepAlive = async () => {}): Promise<Billing> {
  const { lines } = await loadFleet();
  const accounts = [...new Set(lines.map((line) => line.accountNumber))];
  const last = (await loadMonths()).finalised.at(-1);
  const orders = await loadOrders(accounts, last ? Date.parse(last.month) - ORDERS_READ_BEFORE : 0);
  await keepAlive();
  return {
    book: priceBookOf(await loadPriceRules()),
    lastRunId: last?.runId,
    attachments: groupBy(await listAttachments(), (each) => each.serviceLineNumber),
    orders: groupBy(orders, (order) => order.serviceLineNumber),
    sharedBlocks: await loadSharedBlocks(lines, accounts, keepAlive),
  };
}

/** When top-ups were bought in the portal. That matters only after a change of hands or a doubted sale. */
async function topUpsOf(line: Line, cycles: Cycle[], orders: LineOrders): Promise<BoughtTopUp[]> {
  const changes = line.assignments.flatMap(({ from, to }) => (to ? [from, to] : [from]));
  const isNeeded = cycles.some(
    (cycle) =>
      cycle.blocks.some((block) => block.type === 'OneTimePurchase') &&
      changes.some((at) => cycle.start < Date.parse(at) && Date.parse(at) < cycle.end),
  );
  const hasDoubt = orders.soldTopUps.some((sale) => !sale.isConfirmed);
  return isNeeded || hasDoubt ? boughtTopUps(line.serviceLineNumber) : [];
}

/** A batch's tallies as the last finalised month left them, by line number. */
export async function lastTallies(name: string, { lastRunId }: Billing) {
  const tallies = lastRunId ? await readTallies(lastRunId, name) : [];
  return new Map(tallies.map((tally) => [tally.serviceLineNumber, tally]));
}

/** For lines of one batch. */
export async function readBillingFacts(
  lines: Line[],
  tallies: Map<string, Tally>,
  { attachments, orders, sharedBlocks }: Billing,
): Promise<BillingFacts[]> {
  const histories = await readShardHistory(lines);
  const factsOf = async (line: Line): Promise<BillingFacts> => {
    const { serviceLineNumber } = line;
    const history = histories.get(serviceLineNumber) ?? { cycles: [], earlierPlans: [] };
    const ofLine = lineOrdersOf(orders.get(serviceLineNumber) ?? []);
    return {
      ...history,
      line,
      sharedBlocks,
      orders: ofLine,
      attachments: attachments.get(serviceLineNumber) ?? [],
      purchases: await topUpsOf(line, history.cycles, ofLine),
      tally: tallies.get(serviceLineNumber),
    };
  };
  return pMap(
    lines.toSorted((a, b) => a.index - b.index),
    factsOf,
    { concurrency: 4 },
  );
}

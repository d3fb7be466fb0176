import { DAY, HOUR, MINUTE } from '#shared/time/durations';
import type { Line } from '../lines/line';
import { listSpells } from '../outages/outage-store';
import { addSpan, emptySums, loadWatch, servedPart, uptimeOf } from '../outages/uptime';
import { Cache } from '../platform/cache';
import { groupBy } from '../platform/chunks';
import { priceBookOf, type PriceRules } from '../statements/price-book';
import { loadPriceRules } from '../statements/rule-store';
import { readStamp } from '../usage/usage-store';
import { listUsageSummaries } from '../usage/usage-summaries';
import { moneyFinder } from './line-money';
import type { TableFacts } from './rows';

const UPTIME_OVER = 30 * DAY;

/** Uptime, and which cycle is current, move with the clock alone. */
const FRESH_FOR = 5 * MINUTE;

async function readUptimes(accountNumber: string): Promise<TableFacts['uptimeOf']> {
  const to = Date.now();
  const from = to - UPTIME_OVER;
  const [watch, spells] = await Promise.all([
    loadWatch(accountNumber),
    listSpells(accountNumber, from, to),
  ]);
  const byLine = groupBy(spells, (spell) => spell.lineIndex);
  return (line, visibleFrom) => {
    const span = servedPart(line, { from: Math.max(from, visibleFrom), to }, watch);
    const sums = addSpan(emptySums(), span, byLine.get(line.index) ?? [], watch.known, line);
    return uptimeOf(sums).uptimePercent;
  };
}

async function readUsage(accountNumber: string) {
  const summaries = await listUsageSummaries(accountNumber);
  return new Map(summaries.map((summary) => [summary.serviceLineNumber, summary]));
}

function pricesOf(rules: PriceRules) {
  const keyOf = (of: Pick<Line, 'accountNumber' | 'productId'>) =>
    `${of.accountNumber}#${of.productId}`;
  const names = new Map(rules.products.map((product) => [keyOf(product), product.name]));
  return {
    planNameOf: (line: Line) => names.get(keyOf(line)) ?? line.productId,
    moneyOf: moneyFinder(priceBookOf(rules)),
  };
}
type Prices = ReturnType<typeof pricesOf>;

const uptimes = new Cache<TableFacts['uptimeOf']>(FRESH_FOR);
const usages = new Cache<Awaited<ReturnType<typeof readUsage>>>(FRESH_FOR);
const recentPrices = new Cache<Prices>(MINUTE);
const pricesByRules = new Cache<Prices>(HOUR);

/** Prices have no version. They are reread each minute, and worked out again if they differ. */
function loadPrices(): Promise<Prices> {
  return recentPrices.get('prices', async () => {
    const rules = await loadPriceRules();
    return pricesByRules.get('prices', () => pricesOf(rules), JSON.stringify(rules));
  });
}

async function loadAccount(accountNumber: string) {
  const stamp = await readStamp(accountNumber);
  const [usage, uptimeOf] = await Promise.all([
    usages.get(accountNumber, () => readUsage(accountNumber), stamp),
    uptimes.get(accountNumber, () => readUptimes(accountNumber)),
  ]);
  return { accountNumber, usage, uptimeOf };
}

let last: { sources: unknown[]; facts: TableFacts } | undefined;

/** A warm function pays one small read for each account. */
export async function loadTableFacts(accountNumbers: string[]): Promise<TableFacts> {
  const [prices, accounts] = await Promise.all([
    loadPrices(),
    Promise.all(accountNumbers.map(loadAccount)),
  ]);
  const sources = [prices, ...accounts.flatMap(({ usage, uptimeOf }) => [usage, uptimeOf])];
  const kept = last;
  if (kept && sources.every((source, at) => source === kept.sources[at])) return kept.facts;

  const byNumber = new Map(accounts.map((account) => [account.accountNumber, account]));
  const facts: TableFacts = {
    ...prices,
    usageOf: (line) => byNumber.get(line.accountNumber)?.usage.get(line.serviceLineNumber),
    uptimeOf: (line, from) => byNumber.get(line.accountNumber)?.uptimeOf(line, from) ?? null,
  };
  last = { sources, facts };
  return facts;
}

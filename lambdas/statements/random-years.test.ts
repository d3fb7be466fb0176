import fc from 'fast-check';
import { expect, it } from 'vitest';
import { addMonths, dateOf } from '#shared/statements/calendar';
import { DAY, HOUR, toIso } from '#shared/time/durations';
import { invoiceLinesOn } from '../../infra/simulator/billing/invoices';
import { wasMember } from '../../infra/simulator/billing/meter';
import { applyOrder, startSubscription } from '../../infra/simulator/billing/orders';
import {
  cycleOn,
  partialPeriodsOf,
  productAt,
  runsIn,
} from '../../infra/simulator/billing/periods';
import { findProduct, PRODUCTS } from '../../infra/simulator/billing/products';
import { usageReplyOf } from '../../infra/simulator/usage/present';
import { blankLine, mergeLine } from '../lines/merge-line';
import { fetchUsage } from '../starlink/usage-resources';
import { billLine } from './bill-line';
import { expectedCostsOf } from './expected-costs';
import { NO_ORDERS } from './line-orders';
import { periodOf } from './period';
import { priceBookOf } from './price-book';
import { addSharer } from './shared-blocks';
import { mergeCycles } from '../usage/cycle';
import { nextPlanHistory, withEarlierPlans } from '../usage/plan-history';
import { reportedUsage } from '../usage/reported-usage';

const MONTHS = Array.from({ length: 12 }, (_, at) => addMonths('2027-01', at));
const START = Date.parse('2027-01-01');
const LINES = ['SL-1', 'SL-2', 'SL-3'];
const CLIENTS = ['a', 'b', 'c'];
const POOL = 'SHARED';
const [LOCAL] = PRODUCTS;
const sum = (items, valueOf) => items.reduce((total, item) => total + Number(valueOf(item)), 0);

const plan = fc.record({ product: fc.constantFrom(...PRODUCTS), isPooled: fc.boolean() });
const action = fc.oneof(
  plan.map((choice) => ({ kind: 'product', ...choice })),
  fc.record({ kind: fc.constant('cancel'), endNow: fc.boolean() }),
  fc.record({ kind: fc.constant('handover'), clientId: fc.constantFrom(...CLIENTS, null) }),
  fc.record({ kind: fc.constant('top-up'), count: fc.integer({ min: 1, max: 3 }) }),
  fc.record({ kind: fc.constant('opt'), isOptedIn: fc.boolean() }),
  fc.record({
    kind: fc.constant('revise'),
    daysBack: fc.integer({ min: 1, max: 90 }),
    gb: fc.nat(200),
  }),
  fc.record({ kind: fc.constant('advance'), clientId: fc.constantFrom(...CLIENTS) }),
);
const hourUpTo = (days) => fc.noBias(fc.integer({ min: 0, max: days * 24 }));
const year = fc.record({
  billDay: fc.integer({ min: 1, max: 28 }),
  starts: fc.tuple(...LINES.map(() => fc.record({ hour: hourUpTo(60), plan }))),
  events: fc.uniqueArray(
    fc.record({ hour: hourUpTo(320), number: fc.constantFrom(...LINES), action }),
    { minLength: 20, maxLength: 45, selector: (event) => event.hour },
  ),
});

function orderFor({ product, isPooled }) {
  if (isPooled) return { productId: LOCAL.productReferenceId, dataPoolId: POOL };
  const blocks = product.blocks.slice(0, 1).map(({ productId }) => ({ productId, count: 2 }));
  return { productId: product.productReferenceId, blocks };
}

function bookFor(inAdvance) {
  const products = PRODUCTS.map(({ productReferenceId: productId, name, price, blocks }) => ({
    accountNumber: 'A',
    productId,
    name,
    price: String(price),
    currency: 'USD',
    dataBlocks: blocks.map((block) => ({ ...block, price: String(block.price), currency: 'USD' })),
    topUp: null,
  }));
  return priceBookOf({
    ...{ items: [], defaults: [], clientPrices: [], rates: [], products },
    markups: [{ clientId: null, productKey: null, percent: '20' }],
    clientTerms: [...inAdvance].map((clientId) => ({ clientId, billsInAdvance: true })),
    earlyEnd: 'cycle_end',
  });
}

/** Starlink as the simulator's pure functions, and the portal as what it has seen of them. */
class World {
  seen = new Map();
  inAdvance = new Set();
  rows = [];

  constructor({ billDay }) {
    this.billDay = billDay;
    const from = cycleOn(billDay, START).start;
    const blocks = [{ productId: LOCAL.blocks[0].productId, count: 3 }];
    const automaticTopUp = [{ from, isEnabled: true }];
    this.books = {
      products: PRODUCTS,
      subscriptions: [],
      pools: [
        { dataPoolId: POOL, productId: LOCAL.productReferenceId, from, blocks, automaticTopUp },
      ],
      revisions: [],
      demandOf: (number, day) => ({ wantedGb: ((day / DAY) * (LINES.indexOf(number) + 1)) % 11 }),
    };
  }

  subscription = (number) =>
    this.books.subscriptions.find((each) => each.serviceLineNumber === number);

  async sync(number, at, earlierCycles) {
    const subscription = this.subscription(number);
    const seen = this.seen.get(number);
    const last = runsIn(subscription, { start: 0, end: at + 1 }).at(-1);
    const active = productAt(subscription, at) !== null;
    const startDate = toIso(subscription.products[0].from);
    const line = {
      active,
      productReferenceId: last.productId,
      startDate,
      endDate: active ? null : toIso(last.end),
    };
    seen.line = mergeLine(seen.line, { at, line, terminals: [] });

    const starlink = { all: async () => [usageReplyOf(this.books, number, at, earlierCycles)] };
    const usage = reportedUsage(
      (await fetchUsage(starlink, [number], earlierCycles)).readable.get(number),
    );
    seen.planHistory = nextPlanHistory({ ...seen, newest: seen.cycles.at(-1) }, { ...usage, at });
    seen.cycles = mergeCycles(seen.cycles, usage.cycles);
    seen.plan = usage.plan;
    if (!seen.planHistory?.needsPeriods) return;
    const exact = partialPeriodsOf(subscription, at).map((period) => ({
      productId: period.productReferenceId,
      until: Date.parse(period.periodEnd),
      isExact: true,
    }));
    seen.planHistory = {
      earlierPlans: withEarlierPlans(seen.planHistory.earlierPlans, exact),
      needsPeriods: false,
    };
  }

  order(number, order, at) {
    const { subscriptions } = this.books;
    const position = subscriptions.indexOf(this.subscription(number));
    subscriptions[position] = applyOrder(subscriptions[position], order, at, PRODUCTS);
  }

  start(number, choice, at) {
    const wanted = { serviceLineNumber: number, billDay: this.billDay, ...orderFor(choice) };
    this.books.subscriptions.push(startSubscription(wanted, at));
    const assignments = [{ clientId: 'a', from: '2026-01-01', to: null }];
    this.seen.set(number, { line: { ...blankLine('A', number, 0), assignments }, cycles: [] });
    return this.sync(number, at, 1);
  }

  handOver(number, clientId, at) {
    const { assignments } = this.seen.get(number).line;
    assignments.at(-1).to ??= toIso(at);
    if (clientId) assignments.push({ clientId, from: toIso(at), to: null });
  }

  async act(number, action, at) {
    if (!this.seen.has(number)) return;
    await this.sync(number, at, 1);
    const running = findProduct(productAt(this.subscription(number), at));
    const { kind, clientId } = action;
    if (kind === 'product') this.order(number, { kind, ...orderFor(action) }, at);
    if (kind === 'handover') this.handOver(number, clientId, at);
    if (kind === 'advance' && !this.inAdvance.delete(clientId)) this.inAdvance.add(clientId);
    if (running && (kind === 'cancel' || kind === 'opt')) this.order(number, action, at);
    if (running?.topUp && kind === 'top-up') {
      this.order(number, { ...action, productId: running.topUp.productId }, at);
    }
    if (kind === 'revise') {
      const day = (Math.floor(at / DAY) - action.daysBack) * DAY;
      this.books.revisions.push({
        serviceLineNumber: number,
        day,
        counted: { priorityGB: action.gb },
        at,
      });
    }
    await this.sync(number, at, 1);
  }

  facts() {
    const sharedBlocks = new Map();
    const all = [...this.seen.values()];
    for (const { line, cycles } of all) addSharer(sharedBlocks, line, cycles, new Set([POOL]));
    return all.map(({ line, cycles, tally, planHistory }) => ({
      ...{ line, cycles, tally, sharedBlocks },
      earlierPlans: planHistory?.earlierPlans ?? [],
      ...{ orders: NO_ORDERS, attachments: [], purchases: [] },
    }));
  }

  async close(month, at) {
    for (const number of this.seen.keys()) await this.sync(number, at, 12);
    const book = bookFor(month === MONTHS.at(-1) ? [] : this.inAdvance);
    for (const facts of this.facts()) {
      const { tally, rows, flags } = billLine(facts, periodOf(month, MONTHS[0], at), book);
      expect(flags.filter(({ problem }) => problem !== 'undated_top_up')).toEqual([]);
      this.seen.get(facts.line.serviceLineNumber).tally = tally;
      this.rows.push(...rows);
    }
  }
}

async function play({ starts, events, ...account }) {
  const world = new World(account);
  const step = (at, run) => ({ at, run: () => run(at) });
  const steps = [
    ...starts.map(({ hour, plan }, position) =>
      step(START + hour * HOUR, (at) => world.start(LINES[position], plan, at)),
    ),
    ...events.map(({ hour, number, action }) =>
      step(START + (hour + 0.5) * HOUR, (at) => world.act(number, action, at)),
    ),
    ...MONTHS.map((month) =>
      step(Date.parse(addMonths(month, 1)) + HOUR, (at) => world.close(month, at)),
    ),
  ];
  for (const { run } of steps.sort((a, b) => a.at - b.at)) await run();
  return world;
}

/** Day by day from the simulator's runs: whoever had the line on its last day of service pays. */
function daysOwed(world, number, until) {
  const { assignments } = world.seen.get(number).line;
  const days = { a: 0, b: 0, c: 0 };
  let payer;
  for (let at = START; at < until; at += DAY) {
    if (new Date(at).getUTCDate() === world.billDay) payer = undefined;
    if (runsIn(world.subscription(number), { start: at, end: at + DAY }).length > 0) {
      const isHolder = ({ from, to }) => Date.parse(from) <= at && !(Date.parse(to) <= at);
      payer = assignments.find(isHolder)?.clientId;
    }
    if (payer) days[payer]++;
  }
  return days;
}

/** A pool with no line in service is on no line's account: reconciliation reports it. */
function invoicedUntil({ books, billDay }, until) {
  const billDates = ['2026-12', ...MONTHS, '2028-01'].map(
    (month) => Date.parse(month) + (billDay - 1) * DAY,
  );
  const hasLine = ({ serviceLineNumbers, servicePeriodStartDate }) => {
    const cycle = cycleOn(billDay, Date.parse(servicePeriodStartDate));
    return (
      serviceLineNumbers.length > 0 ||
      books.subscriptions.some((each) => wasMember(each, POOL, cycle))
    );
  };
  return billDates
    .flatMap((billDate) => invoiceLinesOn(books, billDate))
    .filter((line) => Date.parse(line.servicePeriodEndDate) <= until && hasLine(line));
}

it("bills each day and block of a random year once, and accounts for Starlink's invoices", async () => {
  const property = fc.asyncProperty(year, async (input) => {
    const world = await play(input);
    const until = cycleOn(world.billDay, Date.parse('2028-01-01')).start;
    for (const number of LINES) {
      const plans = world.rows.filter(
        (row) => row.serviceLineNumber === number && row.kind === 'plan',
      );
      const chargedTo = (id) =>
        sum(
          plans.filter((row) => row.clientId === id),
          (row) => row.daysCharged,
        );
      const charged = Object.fromEntries(CLIENTS.map((id) => [id, chargedTo(id)]));
      expect(charged, number).toEqual(daysOwed(world, number, until));
    }

    const unassigned = world
      .facts()
      .flatMap((facts) => expectedCostsOf(facts, bookFor([]), 0))
      .filter(({ lastDay }) => lastDay < dateOf(until / DAY))
      .flatMap((cost) =>
        cost.parts.filter((part) => part.clientId === null).map((part) => ({ ...cost, part })),
      );
    const invoiced = invoicedUntil(world, until);
    const ofClients = sum(world.rows, (row) => row.cost.amount);
    const difference =
      ofClients + sum(unassigned, ({ part }) => part.cost) - sum(invoiced, (line) => line.subTotal);
    // Both sides round each of their rows to the cent.
    const rounding = 0.005 * (world.rows.length + unassigned.length + invoiced.length);
    expect(Math.abs(difference)).toBeLessThanOrEqual(rounding);

    const isTopUp = ({ kind }) => kind === 'top_up';
    const blocks =
      sum(world.rows.filter(isTopUp), (row) => row.quantity) +
      sum(unassigned.filter(isTopUp), ({ part, unitCost }) => part.cost / unitCost.amount);
    const bought = invoiced.filter((line) => line.productReferenceId.includes('top-up'));
    expect(blocks).toBeCloseTo(
      sum(bought, (line) => line.quantity),
      2,
    );
  });
  const numRuns = Number(process.env.BILLING_YEARS ?? 25);
  await fc.assert(property, { seed: 2027, numRuns, endOnFailure: true });
}, 300_000);

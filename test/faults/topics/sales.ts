import { buyTopUp, listPurchases, setBuyingLimits } from '#shared/purchases/contracts';
import { LOCAL, startOnBlocks } from '../../support/rules';
import { addCustomer, usd } from '../../support/self-service';
import { sell } from '../../support/statements';
import { isAcknowledged, isRefused, statusesOf } from '../calls';
import { LINES } from '../cast';
import { Repeatable } from '../repeatable';

export const BLOCK_PRICE = 33;

/** How many lines the buyers compete for at a time. */
const LINES_IN_USE = 3;

/** Both limits rise more slowly than the buyers ask, so each binds at times. */
function limitsIn(round) {
  const monthlyAmount = String((2 + Math.ceil(1.5 * round)) * BLOCK_PRICE);
  const blocksPerLine = 1 + Math.floor(round / 2);
  return { isOn: true, monthlyAmount, currency: 'USD', blocksPerLine, offersAdvice: false };
}

/** One client's managers buy top-ups at once, within limits that staff keep raising. */
export class Sales {
  /** The highest that anyone has sent. */
  #limits = limitsIn(0);
  /** The line of each block that Starlink sold. */
  #blocks = [];
  #violations = [];

  constructor(workload) {
    this.workload = workload;
    this.purchases = new Repeatable(workload, buyTopUp, { isPersonal: true });
  }

  stock() {
    const { portal, numberAt } = this.workload;
    for (const number of LINES.ofTheBuyers.map(numberAt)) startOnBlocks(portal, number, 2);
  }

  async prepare() {
    const { workload } = this;
    const { portal } = workload;
    await sell(
      portal,
      `top_up:${LOCAL.topUp.productId}`,
      'Extra data',
      String(BLOCK_PRICE),
      'one_off',
    );
    const lines = LINES.ofTheBuyers.map((position) => portal.lines[position]);
    workload.buyingClient = await addCustomer(portal, 'Buying', lines, this.#limits);
    portal.simulator.on('call', ({ path, body, reply }) => {
      const line = lines.find((each) => path.includes(`/${each.serviceLineNumber}/`));
      if (line && path.endsWith('top-up') && reply.status < 300) this.#note(line, body);
    });
  }

  #blocksOf(number) {
    return this.#blocks.filter((each) => each === number).length;
  }

  #note({ serviceLineNumber }, { count }) {
    const spent = this.#blocks.push(...Array(count).fill(serviceLineNumber)) * BLOCK_PRICE;
    const blocks = this.#blocksOf(serviceLineNumber);
    if (spent > Number(this.#limits.monthlyAmount) || blocks > this.#limits.blocksPerLine) {
      this.#violations.push(
        `Customers spent ${spent}, with ${blocks} blocks on a line, past ${JSON.stringify(this.#limits)}`,
      );
    }
  }

  /** The orders that became requests for one of these reasons. */
  #stoppedBy(...obstacles) {
    return this.purchases.acknowledged().filter(({ reply }) => obstacles.includes(reply.obstacle));
  }

  /** Buyers leave a line once they are told that its last purchase is in doubt. */
  #linesInUse() {
    const inDoubt = this.#stoppedBy('unconfirmed').map(({ input }) => input.serviceLineNumber);
    const left = LINES.ofTheBuyers.filter((at) => !inDoubt.includes(this.workload.numberAt(at)));
    return left.length > 0 ? left.slice(0, LINES_IN_USE) : LINES.ofTheBuyers;
  }

  actions = {
    buy: (turn) => {
      const serviceLineNumber = turn.lineAt(this.#linesInUse());
      const shown = usd(String(BLOCK_PRICE));
      return this.purchases.place(turn, {
        serviceLineNumber,
        requestId: turn.mark,
        count: 1,
        shown,
      });
    },
    repeatBuy: (turn) => this.purchases.repeat(turn),
    raiseBuyingLimits: ({ call }) => {
      const { round, buyingClient } = this.workload;
      this.#limits = limitsIn(round + 1);
      return call(setBuyingLimits, { clientId: buyingClient.clientId, ...this.#limits });
    },
  };

  recover(call) {
    return this.purchases.recover(call);
  }

  reached() {
    return {
      boughtByCustomers: this.#blocks.length,
      customersStoppedByLimit: this.#stoppedBy('line_limit', 'monthly_limit').length,
    };
  }

  async *check() {
    yield* this.#violations;
    const { portal, numberAt, buyingClient } = this.workload;
    const orders = this.purchases.answers().map(([input, calls]) => {
      const told = calls.filter(isAcknowledged).map(({ reply }) => reply.askId ?? reply.outcome);
      const isOpen = told.length === 0 && !calls.every(isRefused);
      return { ...input, calls, told: [...new Set(told)], isOpen };
    });
    for (const { requestId, calls, told } of orders.filter((order) => order.told.length > 1)) {
      yield `The purchase ${requestId} answered ${statusesOf(calls)}, with the outcomes ${told}`;
    }

    const { items } = await portal.admin(listPurchases, {
      clientId: buyingClient.clientId,
      limit: 1000,
    });
    for (const number of LINES.ofTheBuyers.map(numberAt)) {
      const count = (all, matches) =>
        all.filter((each) => each.serviceLineNumber === number && matches(each)).length;
      const blocks = this.#blocksOf(number);
      const views = [
        [
          'were told of',
          count(orders, ({ told }) => told.includes('bought')),
          count(orders, ({ isOpen }) => isOpen),
        ],
        [
          'are shown',
          count(items, ({ status }) => status === 'done'),
          count(items, ({ status }) => status === 'unconfirmed'),
        ],
      ];
      for (const [view, sure, open] of views) {
        if (blocks < sure || blocks > sure + open) {
          yield `${number} has ${blocks} top-ups, and customers ${view} ${sure} and ${open} in doubt`;
        }
      }
    }
  }
}

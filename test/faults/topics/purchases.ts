import { randomUUID } from 'node:crypto';
import { changePackage, getLinePackage } from '#shared/catalog/contracts';
import { timingOf } from '#shared/catalog/package-change';
import { topUpLine } from '#shared/line-actions/contracts';
import { SECOND } from '#shared/time/durations';
import { PRODUCTS } from '../../../infra/simulator/plans';
import { allowedEffects, auditRows, isAcknowledged, isRefused, takenByStarlink } from '../calls';
import { LINES } from '../cast';

/**
 * Orders that spend money. Starlink keeps no purchase id, so each order has a count of its own, by
 * which `countOf` knows it among the calls that were `taken` and in the audit log.
 */
class Purchases {
  #counts = new Map();

  constructor(workload, operation, action) {
    Object.assign(this, { workload, operation, action });
  }

  nextCount(serviceLineNumber) {
    const count = (this.#counts.get(serviceLineNumber) ?? 0) + 1;
    this.#counts.set(serviceLineNumber, count);
    return count;
  }

  /** From each order to the calls that sent it. */
  #answers() {
    const answers = new Map();
    for (const call of this.workload.callsOf(this.operation)) {
      answers.set(call.input, [...(answers.get(call.input) ?? []), call]);
    }
    return [...answers];
  }

  #unconfirmed() {
    return this.#answers()
      .filter(([, calls]) => !calls.some(isAcknowledged) && !calls.every(isRefused))
      .map(([order]) => order);
  }

  /** One in four is a double click. */
  place({ call, random }, order) {
    const clicks = random.next() < 0.25 ? [order, order] : [order];
    return Promise.all(clicks.map((each) => call(this.operation, each)));
  }

  /** Sends an earlier order again as it was: an unconfirmed one, or any from a forgotten tab. */
  repeat({ call, random }) {
    const unconfirmed = this.#unconfirmed();
    const isForgotten = unconfirmed.length === 0 || random.next() < 0.5;
    const orders = isForgotten ? this.#answers().map(([order]) => order) : unconfirmed;
    return orders.length > 0 && call(this.operation, random.pick(orders));
  }

  async recover(call) {
    for (const order of this.#unconfirmed()) {
      this.workload.portal.clock.advance(6 * SECOND);
      await call(this.operation, order);
    }
  }

  *check({ items }) {
    const taken = this.taken(this.workload.portal);
    for (const [order, calls] of this.#answers()) {
      const number = order.serviceLineNumber;
      const bought = taken.filter(
        ({ path, body }) =>
          path.includes(`/${number}/`) && this.countOf(body) === this.countOf(order),
      ).length;
      const rows = auditRows(items, this.action).filter(
        (row) => row.subject.id === number && this.countOf(row.after) === this.countOf(order),
      );
      const story = `${this.operation.id} of ${this.countOf(order)} on ${number} answered ${calls.map((call) => call.status)}`;
      if (!allowedEffects(...calls).includes(bought)) {
        yield `${story}, and was bought ${bought} times`;
      }
      if (bought > 0 && rows.length === 0) yield `${story}, and has no audit row`;
      if (bought === 0 && rows.some((row) => row.result === 'succeeded')) {
        yield `${story}, and its audit row shows a purchase that was not made`;
      }
    }
  }
}

export class TopUps extends Purchases {
  constructor(workload) {
    super(workload, topUpLine, 'line.topped_up');
  }

  taken = (portal) => takenByStarlink(portal, 'POST', /top-up$/);
  countOf = ({ count }) => count;

  actions = {
    topUp: (turn) => {
      const serviceLineNumber = turn.lineAt(LINES.withTopUps);
      const count = this.nextCount(serviceLineNumber);
      return this.place(turn, { serviceLineNumber, purchaseId: turn.mark, count });
    },
    repeatTopUp: (turn) => this.repeat(turn),
  };
}

const BLOCK_PLANS = PRODUCTS.filter((product) => product.family === 'blocks');

export class Packages extends Purchases {
  constructor(workload) {
    super(workload, changePackage, 'line.package_changed');
  }

  taken = (portal) => takenByStarlink(portal, 'PUT', /(product|recurring)$/);
  countOf = ({ recurringDataBlocks }) => recurringDataBlocks[0].count;

  actions = {
    changePackage: async (turn) => {
      const serviceLineNumber = turn.lineAt(LINES.changingPackage);
      const { productReferenceId: productId, price, blocks } = turn.random.pick(BLOCK_PLANS);
      const shown = await turn.call(getLinePackage, { serviceLineNumber });
      if (!isAcknowledged(shown)) return;
      const count = this.nextCount(serviceLineNumber);
      await this.place(turn, {
        serviceLineNumber,
        productId,
        recurringDataBlocks: [{ productId: blocks[0].productId, count }],
        applies: timingOf(shown.reply, shown.reply.product, { productId, price, currency: 'USD' }),
        changeId: randomUUID(),
      });
    },
    repeatPackage: (turn) => this.repeat(turn),
  };
}

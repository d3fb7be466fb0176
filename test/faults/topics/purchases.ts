import { randomUUID } from 'node:crypto';
import { changePackage, getLinePackage } from '#shared/catalog/contracts';
import { timingOf } from '#shared/catalog/package-change';
import { topUpLine } from '#shared/line-actions/contracts';
import { PRODUCTS } from '../../../infra/simulator/plans';
import {
  allowedEffects,
  auditRows,
  isAcknowledged,
  lineIn,
  statusesOf,
  takenByStarlink,
} from '../calls';
import { LINES } from '../cast';
import { Repeatable } from '../repeatable';

/**
 * Orders that spend money. Starlink keeps no purchase id, so each order has a count of its own, by
 * which `countOf` knows it among the calls that were `taken` and in the audit log.
 */
class Purchases extends Repeatable {
  constructor(workload, operation, action) {
    super(workload, operation);
    this.action = action;
  }

  *check({ items }) {
    const taken = this.taken(this.workload.portal);
    for (const [order, calls] of this.answers()) {
      const number = order.serviceLineNumber;
      const bought = taken.filter(
        ({ path, body }) =>
          path.includes(`/${number}/`) && this.countOf(body) === this.countOf(order),
      ).length;
      const rows = auditRows(items, this.action).filter(
        (row) => row.subject.id === number && this.countOf(row.after) === this.countOf(order),
      );
      const story = `${this.operation.id} of ${this.countOf(order)} on ${number} answered ${statusesOf(calls)}`;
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
      const count = this.workload.nextCount(serviceLineNumber);
      return this.place(turn, { serviceLineNumber, purchaseId: turn.mark, count });
    },
    repeatTopUp: (turn) => this.repeat(turn),
  };

  reached() {
    const { portal, accountNumbers } = this.workload;
    const accountOf = ({ path }) =>
      portal.lines.find((line) => line.serviceLineNumber === lineIn(path)).accountNumber;
    const [first, second] = accountNumbers.map(
      (number) => this.taken(portal).filter((call) => accountOf(call) === number).length,
    );
    return {
      boughtByAdmins: this.acknowledged().length,
      topUpsInFirstAccount: first,
      topUpsInSecondAccount: second,
    };
  }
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
      const count = this.workload.nextCount(serviceLineNumber);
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

  reached() {
    return { packageChanges: this.taken(this.workload.portal).length };
  }
}

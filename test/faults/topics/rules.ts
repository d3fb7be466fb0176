import { topUpLine } from '#shared/line-actions/contracts';
import * as api from '#shared/rules/contracts';
import { refreshLineUsage } from '#shared/usage/contracts';
import { startOnBlocks, use } from '../../support/rules';
import { auditRows, isAcknowledged } from '../calls';
import { LINES } from '../cast';

const BLOCK_PRICE = 25;
/** A rule buys one block at a time, so larger counts are a person's. */
const isByRule = ({ count }) => count === 1;

/**
 * Lines that are always short of data, under one client's rule and budget. Both limits rise a little
 * each round, so the rule keeps running into them.
 */
export class Rules {
  /** The highest limits that anyone has sent. */
  #ceiling = 0;
  #budget = 0;
  #bought = [];
  #violations = [];

  constructor(workload) {
    this.workload = workload;
  }

  stock() {
    const { portal, numberAt } = this.workload;
    for (const number of LINES.underRule.map(numberAt)) {
      startOnBlocks(portal, number, 2);
      use(portal, number, { 1: 50_000 });
    }
  }

  async prepare() {
    const { portal } = this.workload;
    const lines = LINES.underRule.map((position) => portal.lines[position]);
    this.clientId = (await portal.addClient('Under Rule', lines)).clientId;
    portal.simulator.on('call', ({ path, body, reply }) => {
      const line = lines.find((each) => path.includes(`/${each.serviceLineNumber}/`));
      if (line && path.endsWith('top-up') && reply.status < 300) this.#note(line, body);
    });
    await this.#setLimits(portal.admin, 0);
    await portal.settle();
  }

  #note({ serviceLineNumber }, { count }) {
    this.#bought.push({ serviceLineNumber, count });
    if (!isByRule({ count })) return;
    const blocks = this.#bought
      .filter((each) => each.serviceLineNumber === serviceLineNumber)
      .reduce((sum, each) => sum + each.count, 0);
    if (blocks > this.#ceiling) {
      this.#violations.push(
        `A rule bought block ${blocks} of ${serviceLineNumber}, past its ceiling of ${this.#ceiling}`,
      );
    }
    const spent = this.#bought.filter(isByRule).length * BLOCK_PRICE;
    if (spent > this.#budget) {
      this.#violations.push(`A rule spent ${spent}, past its budget of ${this.#budget}`);
    }
  }

  /** Each allows the three lines two blocks a round, out of step, so they bind in turn. */
  async #setLimits(call, round) {
    const { clientId } = this;
    const maxBlocksPerCycle = 1 + Math.floor((2 * round) / 3);
    const budget = 2 * (round + 1) * BLOCK_PRICE;
    this.#budget = Math.max(this.#budget, budget);
    await call(api.setDataBudget, { clientId, amount: String(budget), currency: 'USD' });
    this.#ceiling = Math.max(this.#ceiling, maxBlocksPerCycle);
    await call(api.setClientRule, { clientId, action: 'top_up', atPercent: 80, maxBlocksPerCycle });
  }

  actions = {
    raiseLimits: ({ call }) => this.#setLimits(call, this.workload.round + 1),
    refreshUsage: async ({ call, lineAt, mark }) => {
      const line = { serviceLineNumber: lineAt(LINES.underRule) };
      const shown = await call(api.getLineRule, line);
      const isInDoubt =
        isAcknowledged(shown) && /not confirmed/.test(shown.reply.activity[0]?.text);
      if (isInDoubt) {
        const count = this.workload.nextCount(line.serviceLineNumber, 2);
        await call(topUpLine, { ...line, purchaseId: mark, count });
      }
      await call(refreshLineUsage, line);
    },
  };

  reached({ items }) {
    const holds = auditRows(items, 'data_rule.held');
    return {
      boughtByRule: this.#bought.filter(isByRule).length,
      rulesStoppedByLimit: holds.filter(({ notes }) => /ceiling|budget/.test(notes)).length,
    };
  }

  check() {
    return this.#violations;
  }
}

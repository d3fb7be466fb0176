import * as api from '#shared/batches/contracts';
import { allowedEffects, isAcknowledged, lineIn, statusesOf, takenByStarlink } from '../calls';
import { LINES } from '../cast';
import { Repeatable } from '../repeatable';

/** How often Starlink may have taken an item, by its result. */
const PURCHASES = {
  succeeded: [1],
  unconfirmed: [0, 1],
  failed: [0],
  skipped: [0],
  cancelled: [0],
};

/** Batches of top-ups across both accounts, on the lines that admins top up one by one. */
export class Batches {
  constructor(workload) {
    this.workload = workload;
    this.starts = new Repeatable(workload, api.startBatch, { isPersonal: true });
  }

  actions = {
    startBatch: (turn) => {
      const { workload } = this;
      const numbers = turn.random.shuffled(LINES.withTopUps).slice(0, 3).map(workload.numberAt);
      const least = Math.max(...numbers.map((number) => workload.nextCount(number)));
      const count = least + 1;
      for (const number of numbers) workload.nextCount(number, count);
      const command = { type: 'top_up', count };
      return this.starts.place(turn, {
        requestId: turn.mark,
        command,
        serviceLineNumbers: numbers,
      });
    },
    repeatBatch: (turn) => this.starts.repeat(turn),
    tendBatch: async ({ call, random }) => {
      const shown = await call(api.listBatches);
      const own = isAcknowledged(shown)
        ? shown.reply.items.filter(({ type }) => type === 'top_up')
        : [];
      const failed = own.filter(({ finishedAt, counts }) => finishedAt && counts.failed > 0);
      const running = own.filter(({ canCancel }) => canCancel);
      if (failed.length > 0) {
        const { batchId } = random.pick(failed);
        await Promise.all([call(api.retryBatch, { batchId }), call(api.retryBatch, { batchId })]);
      }
      if (running.length > 0 && random.next() < 0.5) {
        await call(api.cancelBatch, { batchId: random.pick(running).batchId });
      }
    },
  };

  recover(call) {
    return this.starts.recover(call);
  }

  reached() {
    const taken = takenByStarlink(this.workload.portal, 'POST', /top-up$/);
    const isOfBatch = ({ path, body }) =>
      this.workload
        .callsOf(api.startBatch)
        .filter(({ input }) => input.command.count === body.count)
        .some(({ input }) => input.serviceLineNumbers.includes(lineIn(path)));
    return { boughtByBatch: taken.filter(isOfBatch).length };
  }

  /** From each line to its last result, in a batch and the retries that followed it. */
  async #resultsOf(batchId, violations) {
    const { admin } = this.workload.portal;
    const { counts, total, retriedAs } = await admin(api.getBatch, { batchId });
    const results = new Map();
    for (const status of Object.keys(counts)) {
      const { items } = await admin(api.listBatchItems, { batchId, status });
      for (const { label } of items) results.set(label, status);
      if (items.length !== counts[status]) {
        violations.push(
          `${batchId} counts ${counts[status]} ${status} items, and lists ${items.length}`,
        );
      }
    }
    if (results.size !== total)
      violations.push(`${batchId} lists ${results.size} of ${total} items`);
    return new Map([
      ...results,
      ...(retriedAs ? await this.#resultsOf(retriedAs, violations) : []),
    ]);
  }

  async *check({ items }) {
    if (items.some((item) => item.pk === 'OPEN_BATCHES')) yield 'A batch never ended';
    const taken = takenByStarlink(this.workload.portal, 'POST', /top-up$/);
    for (const [{ requestId, command, serviceLineNumbers }, calls] of this.starts.answers()) {
      const story = `The batch ${requestId} answered ${statusesOf(calls)}`;
      const ids = new Set(calls.filter(isAcknowledged).map(({ reply }) => reply.batchId));
      if (!allowedEffects(...calls).includes(ids.size)) yield `${story}, with ${ids.size} ids`;
      const violations = [];
      const results = ids.size > 0 ? await this.#resultsOf([...ids][0], violations) : new Map();
      yield* violations;
      for (const number of serviceLineNumbers) {
        const bought = taken.filter(
          ({ path, body }) => path.includes(`/${number}/`) && body.count === command.count,
        ).length;
        const result = results.get(number) ?? 'cancelled';
        if (!PURCHASES[result]?.includes(bought)) {
          yield `${story}. ${number} is ${result}, and was bought ${bought} times`;
        }
      }
    }
  }
}

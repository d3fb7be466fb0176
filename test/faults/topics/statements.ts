import { addMonths, dateOf, monthAt } from '#shared/statements/calendar';
import {
  draftStatements,
  finaliseStatements,
  listStatementMonths,
} from '#shared/statements/contracts';
import { DAY } from '#shared/time/durations';
import { cycleAt, planOf } from '../../../infra/simulator/plans';
import { lines } from '../../../infra/simulator/records';
import { calculate, rowsOf } from '../../support/statements';
import { auditRows, isAcknowledged } from '../calls';
import { LINES, START } from '../cast';
import { BLOCK_PRICE } from './sales';

const THIS_MONTH = monthAt(Date.parse(START));
const ROUNDS_PER_MONTH = 4;
/** Within the year that a first usage round reads. */
const MAX_MONTHS = 10;

const sum = (rows, field) => rows.reduce((total, row) => total + row[field], 0);

/** Admins catch up on past months, drafting and finalising each at the same time. */
export class Statements {
  constructor(workload) {
    this.workload = workload;
    const months = Math.min(MAX_MONTHS, Math.ceil(workload.rounds / ROUNDS_PER_MONTH));
    this.firstMonth = addMonths(THIS_MONTH, -months - 1);
  }

  /** The month to finalise next, and the flags of its draft, which lacks some prices. */
  #next({ openMonth, items }) {
    const month = openMonth ?? this.firstMonth;
    return { month, acceptedFlags: items.find((each) => each.month === month)?.flagsDigest };
  }

  /** A first try leaves a draft where the flags are new. */
  async #finalise(month) {
    const { portal } = this.workload;
    for (let tries = 0; tries < 2; tries++) {
      const next = this.#next(await portal.admin(listStatementMonths));
      if (next.month === month) await calculate(portal, finaliseStatements, month, next);
    }
  }

  /** Jobs are slow under faults. With one month closed, its invoicing starts in the first round. */
  prepare() {
    return this.#finalise(this.firstMonth);
  }

  actions = {
    closeMonth: async ({ call, random }) => {
      const shown = await call(listStatementMonths);
      if (!isAcknowledged(shown)) return;
      const next = this.#next(shown.reply);
      const monthsDue = 1 + Math.floor(this.workload.round / ROUNDS_PER_MONTH);
      const due = addMonths(this.firstMonth, monthsDue);
      const isDraft = next.month > due || random.next() < 0.25;
      await (isDraft
        ? call(draftStatements, { month: next.month })
        : call(finaliseStatements, next));
    },
  };

  /** Moves to the next month and finalises the rest, so that the run's own top-ups are billed. */
  async #billEverything() {
    const { portal } = this.workload;
    portal.clock.set(Date.parse(addMonths(THIS_MONTH, 1)) + DAY);
    await portal.fire('usage-round');
    const rows = [];
    for (let month = this.firstMonth; month <= THIS_MONTH; month = addMonths(month, 1)) {
      await this.#finalise(month);
      rows.push(...(await rowsOf(portal, month)));
    }
    const { items: months } = await portal.admin(listStatementMonths);
    return { rows, months, audit: await portal.storedItems('AUDIT') };
  }

  reached({ items }) {
    return { monthsFinalised: auditRows(items, 'statements.finalised').length };
  }

  async *check() {
    const { workload } = this;
    const { rows, months, audit } = await this.#billEverything();
    const seen = workload
      .callsOf(listStatementMonths)
      .filter(isAcknowledged)
      .flatMap(({ reply }) => reply.items.filter((each) => each.finalisedBy !== null));
    for (const { month, runId } of months) {
      const finalised = auditRows(audit, 'statements.finalised').filter(
        (row) => row.subject.id === month,
      );
      if (finalised.length !== 1) yield `${month} was finalised ${finalised.length} times`;
      if (seen.some((each) => each.month === month && each.runId !== runId)) {
        yield `${month} changed after it was finalised`;
      }
    }

    for (const position of [
      ...LINES.ofTheClientUsers,
      ...LINES.ofAnotherClient,
      ...LINES.ofTheBuyers,
    ]) {
      const line = lines(workload.portal.store).get(workload.numberAt(position));
      const number = line.serviceLineNumber;
      const own = (kind) =>
        rows.filter((row) => row.serviceLineNumber === number && row.kind === kind);
      let at = Math.max(Date.parse(this.firstMonth), Date.parse(line.startDate));
      while (at <= Date.parse(START)) {
        const { start, end } = cycleAt(line, at);
        const firstDay = dateOf(start / DAY);
        const ofCycle = own('plan').filter((row) => row.firstDay === firstDay);
        const days = sum(ofCycle, 'daysCharged');
        if (days !== (end - start) / DAY) {
          yield `The cycle of ${number} from ${firstDay} was billed for ${days} days`;
        }
        at = end;
      }
      const bought = sum(planOf(workload.portal.store, line).topUps, 'count');
      const charged = sum(own('top_up'), 'quantity');
      if (charged !== bought) yield `${number} bought ${bought} top-ups, and was billed ${charged}`;
      const amount = own('top_up').reduce((total, row) => total + Number(row.amount), 0);
      if (LINES.ofTheBuyers.includes(position) && amount !== bought * BLOCK_PRICE) {
        yield `${number} bought ${bought} top-ups at ${BLOCK_PRICE}, and was billed ${amount}`;
      }
    }
  }
}

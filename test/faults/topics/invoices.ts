import * as invoices from '#shared/invoices/contracts';
import { listStatementMonths } from '#shared/statements/contracts';
import { PRODUCTS } from '../../../infra/simulator/plans';
import { setUpBilling } from '../../support/invoices';
import { addBilledClient } from '../../support/receivables';
import { sell } from '../../support/statements';
import { allowedEffects, auditRows, isAcknowledged, statusesOf } from '../calls';
import { Repeatable } from '../repeatable';

export const storedInvoices = (items) => items.filter((item) => item.sk === 'ISSUED');

/** Bookkeepers issue one-off invoices, credit notes and whole months, all from two number series. */
export class Invoices {
  constructor(workload) {
    this.workload = workload;
    const personal = (operation) => new Repeatable(workload, operation, { isPersonal: true });
    this.oneOffs = personal(invoices.createInvoice);
    this.credits = personal(invoices.createCreditNote);
  }

  async prepare() {
    const { workload } = this;
    const { portal } = workload;
    workload.billedIds = [
      await addBilledClient(portal, 'Billed A'),
      await addBilledClient(portal, 'Billed B', { taxRate: '15' }),
    ];
    for (const { clientId } of [workload.ownClient, workload.anotherClient]) {
      await setUpBilling(portal, clientId);
      workload.billedIds.push(clientId);
    }
    for (const { productReferenceId } of PRODUCTS) {
      await sell(portal, `plan:${productReferenceId}`, `Plan ${productReferenceId}`, '100');
    }
  }

  async #issueMonth(call, requestId, choose) {
    const shown = await call(listStatementMonths);
    if (!isAcknowledged(shown)) return;
    for (const { month } of choose(shown.reply.items.filter((each) => each.finalisedBy))) {
      await call(invoices.issueMonth, { month, requestId: `${requestId}-${month}` });
    }
  }

  actions = {
    invoice: (turn) => {
      const { random, mark } = turn;
      const line = () => ({
        description: 'Kit',
        quantity: 1,
        unitPrice: `${random.int(20, 99)}.35`,
      });
      const clientId = random.pick(this.workload.billedIds);
      const lines = [line(), line()];
      return this.oneOffs.place(turn, { requestId: mark, clientId, lines, orderReference: mark });
    },
    // Of the newest few, so that two notes compete for one line.
    credit: (turn) => {
      const { random, mark } = turn;
      const recent = this.oneOffs.acknowledged().slice(-3);
      if (recent.length === 0) return this.actions.invoice(turn);
      const { invoiceId, lines } = random.pick(recent).reply;
      const lineIds = random.next() < 0.5 ? undefined : [random.pick(lines).lineId];
      return this.credits.place(turn, { invoiceId, requestId: mark, reason: mark, lineIds });
    },
    repeatInvoice: (turn) => turn.random.pick([this.oneOffs, this.credits]).repeat(turn),
    issueMonth: ({ call, random, mark }) =>
      this.#issueMonth(call, mark, (months) => random.shuffled(months).slice(0, 1)),
  };

  async recover(call) {
    await this.oneOffs.recover(call);
    await this.credits.recover(call);
    await this.#issueMonth(call, 'calm', (months) => months);
  }

  reached({ items }) {
    const stored = storedInvoices(items);
    return {
      invoices: stored.filter(({ corrects }) => !corrects).length,
      monthInvoices: stored.filter(({ month }) => month).length,
      creditNotes: stored.filter(({ corrects }) => corrects).length,
    };
  }

  *check({ items }) {
    const stored = storedInvoices(items);
    yield* this.#checkNumbers(stored, items);
    const markOf = ({ corrects, orderReference }) => corrects?.reason ?? orderReference;
    for (const [{ requestId }, calls] of [...this.oneOffs.answers(), ...this.credits.answers()]) {
      const made = stored.filter((document) => markOf(document) === requestId);
      const story = `The document ${requestId} answered ${statusesOf(calls)}`;
      if (!allowedEffects(...calls).includes(made.length)) {
        yield `${story}, and was issued ${made.length} times`;
      }
      if (calls.filter(isAcknowledged).some(({ reply }) => reply.number !== made[0]?.number)) {
        yield `${story}, with another number than it has`;
      }
    }

    const ofMonths = stored.filter(({ month }) => month).map((each) => each.month + each.clientId);
    if (new Set(ofMonths).size < ofMonths.length) yield 'A client was invoiced twice for a month';
    for (const { invoiceId, number, total } of stored) {
      const notes = stored.filter(({ corrects }) => corrects?.invoiceId === invoiceId);
      const credited = notes.reduce((sum, note) => sum + Number(note.total), 0).toFixed(2);
      if (notes.length > 0 && Number(credited) > Number(total)) {
        yield `${number} is for ${total}, and ${credited} was credited`;
      }
    }
  }

  *#checkNumbers(stored, items) {
    for (const [kind, prefix, action] of [
      ['invoice', 'INV-', 'invoice.issued'],
      ['credit_note', 'CN-', 'invoice.credited'],
    ]) {
      const numbers = stored.flatMap((each) => (each.kind === kind ? each.number : [])).sort();
      const due = numbers.map((_, at) => prefix + String(at + 1).padStart(5, '0'));
      if (numbers.join() !== due.join()) yield `A number is missing or repeated among ${numbers}`;
      const audited = auditRows(items, action).map((row) => row.after.number);
      if (audited.sort().join() !== numbers.join()) yield `${action} rows name only ${audited}`;
    }
  }
}

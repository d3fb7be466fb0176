import * as z from 'zod';
import { createInvoice } from '#shared/invoices/contracts';
import { recordPayment, reversePayment, writeOffInvoice } from '#shared/payments/contracts';
import { getBalance, getClientAccount } from '#shared/receivables/contracts';
import { unpackJson } from '../../../lambdas/platform/packed-json';
import { paymentOf } from '../../support/receivables';
import { allowedEffects, isAcknowledged, statusesOf } from '../calls';
import { Repeatable } from '../repeatable';
import { storedInvoices } from './invoices';

/** What each kind of entry adds to a debt. */
const SIGNS = {
  invoice: 1,
  reversal: 1,
  write_back: 1,
  credit_note: -1,
  payment: -1,
  write_off: -1,
};

const cents = (amount) => Math.round(Number(amount) * 100);

export function ledgerEntries(items) {
  const entriesOf = (page) =>
    unpackJson(Buffer.from(page.entries, 'base64'), z.array(z.looseObject({})));
  return items
    .filter((item) => item.pk.startsWith('LEDGER#'))
    .flatMap((page) => entriesOf(page).map((entry) => ({ ...entry, clientId: page.clientId })));
}

export function owedBy(entries, clientId) {
  return entries
    .filter((entry) => entry.clientId === clientId)
    .reduce((sum, { kind, amount }) => sum + SIGNS[kind] * cents(amount), 0);
}

/** Payments, reversals and write-offs, on the ledgers that invoices are going into. */
export class Payments {
  constructor(workload) {
    this.workload = workload;
    this.payments = new Repeatable(workload, recordPayment);
    this.writeOffs = new Repeatable(workload, writeOffInvoice);
  }

  actions = {
    pay: (turn) => {
      const { random, mark } = turn;
      const { portal, billedIds } = this.workload;
      const amount = `${random.int(5, 80)}.07`;
      const payment = paymentOf(portal, random.pick(billedIds), amount, { reference: mark });
      return this.payments.place(turn, payment);
    },
    reverse: (turn) => {
      const { call, random, mark } = turn;
      const recent = this.payments
        .acknowledged()
        .filter(({ input }) => this.workload.billedIds.includes(input.clientId))
        .slice(-3);
      if (recent.length === 0) return this.actions.pay(turn);
      return call(reversePayment, { paymentId: random.pick(recent).reply.paymentId, reason: mark });
    },
    writeOff: (turn) => {
      const { random, mark } = turn;
      const issued = this.workload.callsOf(createInvoice).filter(isAcknowledged);
      if (issued.length === 0) return this.actions.pay(turn);
      const { clientId, invoiceId } = random.pick(issued).reply;
      const writeOff = { requestId: mark, clientId, invoiceId, amount: '9.99', reason: mark };
      return this.writeOffs.place(turn, writeOff);
    },
    repeatPayment: (turn) => turn.random.pick([this.payments, this.writeOffs]).repeat(turn),
  };

  async recover(call) {
    await this.payments.recover(call);
    await this.writeOffs.recover(call);
  }

  reached({ items }) {
    const count = (kind) => ledgerEntries(items).filter((entry) => entry.kind === kind).length;
    return {
      payments: count('payment'),
      reversals: count('reversal'),
      writeOffs: count('write_off'),
    };
  }

  async *check({ items }) {
    const entries = ledgerEntries(items);
    yield* this.#checkBookings(entries);
    const documents = storedInvoices(items).map(
      (each) => `${each.clientId} ${each.number} ${each.total}`,
    );
    const booked = entries
      .filter(({ number }) => number)
      .map((each) => `${each.clientId} ${each.number} ${each.amount}`);
    if (booked.sort().join() !== documents.sort().join()) {
      yield 'The ledgers do not hold each invoice and credit note once';
    }

    for (const clientId of new Set(entries.map((entry) => entry.clientId))) {
      const owed = owedBy(entries, clientId);
      const { balances } = await this.workload.portal.admin(getBalance, { clientId });
      if (cents(balances[0]?.owed ?? 0) !== owed) {
        yield `${clientId} is shown to owe ${balances[0]?.owed}, and its entries come to ${owed / 100}`;
      }
      const { openInvoices } = await this.workload.portal.admin(getClientAccount, { clientId });
      const open = openInvoices.reduce((sum, { balance }) => sum + cents(balance), 0);
      if (open !== Math.max(owed, 0)) {
        yield `${clientId} has ${open / 100} in open invoices, and its entries come to ${owed / 100}`;
      }
    }
  }

  *#checkBookings(entries) {
    for (const [input, calls] of [...this.payments.answers(), ...this.writeOffs.answers()]) {
      const mark = input.reference ?? input.reason;
      const booked = entries.filter((entry) => (entry.reference ?? entry.reason) === mark);
      const isAsSent = booked.every(
        ({ clientId, amount }) => clientId === input.clientId && amount === input.amount,
      );
      if (!allowedEffects(...calls).includes(booked.length) || !isAsSent) {
        yield `Booking ${mark} answered ${statusesOf(calls)}, and left ${JSON.stringify(booked)}`;
      }
    }
    for (const { entryId, amount } of entries.filter(({ kind }) => kind === 'payment')) {
      const calls = this.workload
        .callsOf(reversePayment)
        .filter(({ input }) => input.paymentId === entryId);
      const reversals = entries.filter(({ paymentId }) => paymentId === entryId);
      const isWhole = reversals.every((reversal) => reversal.amount === amount);
      if (!allowedEffects(...calls).includes(reversals.length) || !isWhole) {
        yield `Reversing ${entryId} answered ${statusesOf(calls)}, and left ${JSON.stringify(reversals)}`;
      }
    }
  }
}

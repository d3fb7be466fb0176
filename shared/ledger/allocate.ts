import Big from 'big.js';
import { sumOf, toAmount } from '#shared/money/money';
import { effectOf, type Entry, type EntryOf } from './entry';
import type { Standing } from './standing';

/** A client's position in one currency: `owed` is its invoices' balances less `credit`. */
export interface Position {
  currency: string;
  owed: string;
  /** Money that no invoice has used yet. */
  credit: string;
  /** Oldest due date first. */
  invoices: Standing[];
  /** Which money settles which invoice. `entryId` is a payment's, or that of another credit. */
  allocations: { entryId: string; invoiceId: string; amount: string }[];
}

/** Money in the client's favour, of which `left` is unused. */
interface Funds {
  entryId: string;
  left: Big;
  invoiceIds: string[];
}

interface Debt {
  invoice: EntryOf<'invoice'>;
  balance: Big;
  credited: Big;
  writtenOff: Big;
  settledBy: Map<Funds, Big>;
}

const ZERO = new Big(0);
export const lesserOf = (a: Big, b: Big) => (a.lt(b) ? a : b);
const byDueDate = (a: Debt, b: Debt) => a.invoice.dueDate.localeCompare(b.invoice.dueDate);

class Allocator {
  readonly debts = new Map<string, Debt>();
  private readonly funds = new Map<string, Funds>();
  private readonly open = new Set<Debt>();
  readonly unused = new Set<Funds>();

  add(entry: Entry): void {
    if (entry.kind === 'invoice') this.addInvoice(entry);
    else if (entry.kind === 'payment')
      this.addFunds(entry, effectOf(entry).neg(), entry.invoiceIds);
    else if (entry.kind === 'reversal') this.reverse(entry.paymentId);
    else this.adjust(entry);
    this.settle();
  }

  private addInvoice(invoice: EntryOf<'invoice'>): void {
    const debt: Debt = {
      invoice,
      balance: ZERO,
      credited: ZERO,
      writtenOff: ZERO,
      settledBy: new Map(),
    };
    this.debts.set(invoice.entryId, debt);
    this.changeBalance(debt, effectOf(invoice));
    this.releaseExcess(debt, invoice);
  }

  private addFunds({ entryId }: Entry, amount: Big, invoiceIds: string[] = []): void {
    const funds = { entryId, left: amount, invoiceIds };
    this.funds.set(entryId, funds);
    this.unused.add(funds);
  }

  private adjust(entry: EntryOf<'credit_note' | 'write_off' | 'write_back'>): void {
    const debt = this.debts.get(entry.invoiceId);
    if (!debt) throw new Error(`Entry ${entry.entryId} comes before its invoice`);
    const effect = effectOf(entry);
    if (entry.kind === 'credit_note') debt.credited = debt.credited.minus(effect);
    else debt.writtenOff = debt.writtenOff.minus(effect);
    this.changeBalance(debt, effect);
    this.releaseExcess(debt, entry);
  }

  /** A credit note stays with its invoice, and frees the money that had paid it, newest first. */
  private releaseExcess(debt: Debt, cause: Entry): void {
    for (const [funds, used] of [...debt.settledBy].reverse()) {
      if (debt.balance.lt(0)) this.move(funds, debt, lesserOf(used, debt.balance.neg()).neg());
    }
    if (debt.balance.gte(0)) return;
    this.addFunds(cause, debt.balance.neg());
    debt.balance = ZERO;
  }

  private reverse(paymentId: string): void {
    const funds = this.funds.get(paymentId);
    if (!funds) throw new Error(`Payment ${paymentId} is reversed before it is made`);
    for (const debt of this.debts.values()) {
      const used = debt.settledBy.get(funds);
      if (used) this.move(funds, debt, used.neg());
    }
    this.unused.delete(funds);
  }

  private settle(): void {
    for (const funds of [...this.unused]) {
      if (this.open.size === 0) return;
      const named = funds.invoiceIds.flatMap((invoiceId) => this.debts.get(invoiceId) ?? []);
      for (const debt of [...named, ...[...this.open].sort(byDueDate)]) {
        const amount = lesserOf(funds.left, debt.balance);
        if (amount.gt(0)) this.move(funds, debt, amount);
      }
    }
  }

  /** A negative amount moves back from the invoice to the funds. */
  private move(funds: Funds, debt: Debt, amount: Big): void {
    const used = amount.plus(debt.settledBy.get(funds) ?? ZERO);
    if (used.gt(0)) debt.settledBy.set(funds, used);
    else debt.settledBy.delete(funds);
    this.changeBalance(debt, amount.neg());
    funds.left = funds.left.minus(amount);
    if (funds.left.gt(0)) this.unused.add(funds);
    else this.unused.delete(funds);
  }

  private changeBalance(debt: Debt, by: Big): void {
    debt.balance = debt.balance.plus(by);
    if (debt.balance.gt(0)) this.open.add(debt);
    else this.open.delete(debt);
  }
}

function standingOf({ invoice, balance, credited, writtenOff, settledBy }: Debt): Standing {
  const { entryId, number, date, dueDate, currency } = invoice;
  return {
    invoiceId: entryId,
    number,
    date,
    dueDate,
    currency,
    total: invoice.amount,
    paid: toAmount(sumOf([...settledBy.values()]), currency),
    credited: toAmount(credited, currency),
    writtenOff: toAmount(writtenOff, currency),
    balance: toAmount(balance, currency),
  };
}

function positionIn(currency: string, entries: Entry[]): Position {
  const allocator = new Allocator();
  for (const entry of entries) allocator.add(entry);
  const debts = [...allocator.debts.values()].sort(byDueDate);
  return {
    currency,
    owed: toAmount(sumOf(entries.map(effectOf)), currency),
    credit: toAmount(sumOf([...allocator.unused].map((funds) => funds.left)), currency),
    invoices: debts.map(standingOf),
    allocations: debts.flatMap(({ invoice, settledBy }) =>
      [...settledBy].map(([{ entryId }, amount]) => ({
        entryId,
        invoiceId: invoice.entryId,
        amount: toAmount(amount, currency),
      })),
    ),
  };
}

/**
 * Works out one client's positions from its entries, in the order in which they were booked. Money
 * goes to the invoices that it names, then to the oldest due. The rest waits for the next invoice.
 */
export function allocate(entries: Entry[]): Position[] {
  const currencies = [...new Set(entries.map((entry) => entry.currency))].sort();
  return currencies.map((currency) =>
    positionIn(
      currency,
      entries.filter((entry) => entry.currency === currency),
    ),
  );
}

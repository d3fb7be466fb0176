import { productsOf, subscriptionOf } from '../plans';
import { lines, type SimLine } from '../records';
import { defineCollection, type Store } from '../store';
import { demandOf } from '../usage/demand';
import type { Books, Demand, Pool, Revision } from './model';

export interface SimBilling {
  /** Set by the account's first activation. */
  billDay?: number;
  /** No invoice is older. Without it, the last three months have invoices. */
  invoicesFrom?: number;
  /** 0.15 for 15%. */
  taxRate?: number;
  /** Whether one invoice line names all the service lines that it applies to. */
  groupsLines?: boolean;
  /** The product list answers 422 while all else works, as it did for one real account. */
  refusesProducts?: boolean;
}

const billing = defineCollection<SimBilling>('billing');
export const pools = defineCollection<Pool & { accountNumber: string }>('pools');
export const revisions = defineCollection<Revision>('revisions');

export function billingOf(store: Store, accountNumber: string): SimBilling {
  return billing(store).get(accountNumber) ?? {};
}

export function setBilling(store: Store, accountNumber: string, change: SimBilling): void {
  billing(store).put(accountNumber, { ...billingOf(store, accountNumber), ...change });
}

export function linesOf(store: Store, accountNumber: string): SimLine[] {
  return lines(store)
    .all()
    .filter((line) => line.accountNumber === accountNumber);
}

/** The books of the account, or of `only` these lines and any that they may share a pool with. */
export function booksOf(store: Store, accountNumber: string, only?: SimLine[]): Books {
  const ownPools = pools(store)
    .all()
    .filter((pool) => pool.accountNumber === accountNumber);
  const covered = only && ownPools.length === 0 ? only : linesOf(store, accountNumber);
  const byNumber = new Map(covered.map((line) => [line.serviceLineNumber, line]));
  const demands = new Map<string, (day: number) => Demand>();
  return {
    products: productsOf(store),
    subscriptions: covered.map((line) => subscriptionOf(store, line)),
    pools: ownPools,
    revisions: revisions(store).all(),
    demandOf(serviceLineNumber, day) {
      const line = byNumber.get(serviceLineNumber);
      if (!line) return { wantedGb: 0 };
      const demand = demands.get(serviceLineNumber) ?? demandOf(store, line);
      demands.set(serviceLineNumber, demand);
      return demand(day);
    },
  };
}

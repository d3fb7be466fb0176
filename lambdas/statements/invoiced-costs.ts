import Big from 'big.js';
import * as z from 'zod';
import { moneySchema, totalsByCurrency, type Money } from '#shared/money/money';
import { costBasisSchema, type Totals } from '#shared/statements/statement';
import { groupBy } from '../platform/chunks';
import { defineEntity } from '../platform/entity';
import { readLargeValue, saveLargeValue } from '../platform/large-value';

/** By how much Starlink's invoices exceed the expected cost of the cycles that end in a month. */
const excessSchema = z.object({
  costBasis: costBasisSchema,
  cost: z.array(moneySchema),
  /** In the selling currencies. Null without a needed exchange rate. */
  asSold: z.array(moneySchema).nullable(),
});
export type Excess = z.infer<typeof excessSchema>;

const clientExcessesSchema = z.array(excessSchema.extend({ clientId: z.string() }));

const excesses = defineEntity({
  name: "What an account's invoices add to a month's expected cost",
  pk: 'STATEMENT_EXCESSES',
  sk: '{month}#{accountNumber}',
  schema: z.object({
    month: z.string(),
    accountNumber: z.string(),
    edition: z.string(),
    total: excessSchema.nullable(),
  }),
  bound: "Totals for each currency. Each client's are a large value",
});

interface Key {
  month: string;
  accountNumber: string;
}

const nameOf = ({ month, accountNumber }: Key) => `STATEMENT_EXCESS#${month}#${accountNumber}`;

function totalOf(parts: Excess[]): Excess | null {
  const [first] = parts;
  if (!first) return null;
  const isAlike = parts.every(({ costBasis }) => costBasis === first.costBasis);
  const hasRates = parts.every(({ asSold }) => asSold !== null);
  return {
    costBasis: isAlike ? first.costBasis : 'mixed',
    cost: totalsByCurrency(parts.flatMap(({ cost }) => cost)),
    asSold: hasRates ? totalsByCurrency(parts.flatMap(({ asSold }) => asSold ?? [])) : null,
  };
}

export async function saveExcesses(key: Key, ofClients: z.infer<typeof clientExcessesSchema>) {
  const before = await excesses.get(key);
  const edition = await saveLargeValue(nameOf(key), ofClients, before?.edition);
  await excesses.put({ ...key, edition, total: totalOf(ofClients) });
}

const isNotZero = ({ amount }: Money) => Number(amount) !== 0;
const negated = (money: Money) => ({ ...money, amount: new Big(money.amount).neg().toFixed() });

/** The statement's own figures stay as they were calculated. */
function withInvoiced<Of extends Totals>(totals: Of, parts: Excess[] = []): Of {
  const total = totalOf(parts);
  if (!total || total.costBasis === 'expected') return totals;
  const excess = total.cost.filter(isNotZero);
  const lost = total.asSold?.filter(isNotZero).map(negated);
  const invoiced = {
    costBasis: total.costBasis,
    excess,
    cost: totalsByCurrency([...totals.cost, ...excess]),
    margin: totals.margin && lost ? totalsByCurrency([...totals.margin, ...lost]) : null,
  };
  return { ...totals, invoiced };
}

export async function monthsAsInvoiced<Month extends Totals & { month: string }>(months: Month[]) {
  const byMonth = groupBy(await excesses.query({}), ({ month }) => month);
  const partsOf = ({ month }: Month) => byMonth.get(month)?.flatMap(({ total }) => total ?? []);
  return months.map((month) => withInvoiced(month, partsOf(month)));
}

/** Resolves to a function that adds `invoiced` to a client's statement of the month. */
export async function loadInvoicedCosts(month: string) {
  const ofAccounts = await Promise.all(
    (await excesses.query({ month })).map((each) =>
      readLargeValue(nameOf(each), each.edition, clientExcessesSchema),
    ),
  );
  const byClient = groupBy(ofAccounts.flat(), ({ clientId }) => clientId);
  return <Statement extends Totals & { clientId: string }>(statement: Statement) =>
    withInvoiced(statement, byClient.get(statement.clientId));
}

import { headingKey } from '#shared/files/table';
import type { Layout, Mapping } from './contracts';

/** Heading keys that banks use. An earlier one wins over a later one. */
const HEADINGS = {
  date: 'bookingdate transactiondate postingdate posteddate date buchungstag datum fecha data valuedate',
  amount:
    'credit credits creditamount moneyin paidin deposit deposits haben abono amount transactionamount betrag bedrag montant importe valor',
  direction: 'creditdebit debitcredit drcr crdr dc cd sollhaben afbij',
  currency: 'currency ccy wahrung devise moneda',
  bankId: 'transactionid fitid',
  text: 'description details narrative narration reference memo payer name counterparty particulars remarks verwendungszweck libelle concepto descricao',
};

/** What tells a bank file's header from the lines above it. */
export function knownHeadings(layouts: Layout[]): string[] {
  const remembered = layouts.flatMap((layout) => layout.headings.map(headingKey));
  return [...Object.values(HEADINGS).flatMap((keys) => keys.split(' ')), ...remembered].filter(
    Boolean,
  );
}

export function layoutKey(headings: string[]): string {
  return headings.map(headingKey).join('|');
}

export function guessMapping(headings: string[], fileCurrency: string): Mapping {
  const keys = headings.map(headingKey);
  const columnsOf = (names: string) =>
    names
      .split(' ')
      .map((name) => keys.indexOf(name))
      .filter((at) => at >= 0);
  const columnOf = (names: string) => columnsOf(names)[0] ?? null;
  return {
    date: columnOf(HEADINGS.date),
    amount: columnOf(HEADINGS.amount),
    direction: columnOf(HEADINGS.direction),
    currency: columnOf(HEADINGS.currency),
    bankId: columnOf(HEADINGS.bankId),
    text: columnsOf(HEADINGS.text).sort((a, b) => a - b),
    fileCurrency,
    dateOrder: null,
    decimalMark: null,
  };
}

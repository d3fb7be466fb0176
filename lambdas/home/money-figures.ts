import type { MoneyFigures } from '#shared/home/contracts';
import { sumOf, toAmount } from '#shared/money/money';
import { addMonths } from '#shared/statements/calendar';
import { loadLedgers } from '../ledger/all-ledgers';
import { organisationToday } from '../organisation/organisation-store';
import { figuresOf } from '../receivables/figures';
import { ageingIn, chooseCurrency } from '../receivables/positions';
import { storedInvoices } from '../reconciliation/invoice-store';
import { openLossesOf, viewMonth } from '../reconciliation/month-view';
import { monthOf } from '../reconciliation/reconcile-months';

/** Of the month that Reconciliation opens on. */
async function readLosses(): Promise<MoneyFigures['losses']> {
  const newest = (await storedInvoices()).find(({ matched }) => matched !== null);
  if (!newest) return null;
  const month = monthOf(newest);
  return { month, open: openLossesOf(await viewMonth(month)) };
}

/** The Billing overview's figures for today, without its year of margins. */
export async function moneyFigures(): Promise<MoneyFigures> {
  const [byClient, today, losses] = await Promise.all([
    loadLedgers(),
    organisationToday(),
    readLosses(),
  ]);
  const ledgers = [...byClient.values()];
  const { currency, currencies } = chooseCurrency(ledgers, undefined);
  const billedIn = (month: string) => figuresOf(ledgers, [], { month, currency }).billed;
  const overdue = ledgers
    .map((ledger) => ageingIn(ledger, currency, { asOf: today, today })?.overdue ?? '0')
    .filter((amount) => Number(amount) > 0);
  const month = today.slice(0, 7);
  return {
    currency,
    otherCurrencies: currencies.filter((each) => each !== currency),
    month,
    billed: billedIn(month),
    billedMonthBefore: billedIn(addMonths(month, -1)),
    overdue: toAmount(sumOf(overdue), currency),
    overdueClients: overdue.length,
    losses,
  };
}

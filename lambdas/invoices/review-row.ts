import type { ReviewRow } from '#shared/invoices/contracts';
import type { Invoice } from '#shared/invoices/invoice';
import { totalsOf } from '#shared/invoices/totals';
import type { Money } from '#shared/money/money';
import type { BillingProfile, Organisation } from '#shared/organisation/organisation';
import type { Rate } from '#shared/statements/price-contracts';
import { taxProblem } from './draft-invoice';
import { conversionOf, isCharged } from './month-lines';

const LARGE_CHANGE_PERCENT = 20;

export interface ClientMonth {
  clientId: string;
  clientName: string;
  /** The statement's totals. */
  sell: Money[];
  /** Those of the month before, or null if that month was not billed here. */
  lastSell: Money[] | null;
  /** Each of the statement's amounts. Its totals will do where nothing is converted. */
  charges: Money[];
  profile: BillingProfile | undefined;
  issued: Pick<Invoice, 'invoiceId' | 'number' | 'currency' | 'net' | 'total'> | undefined;
}

/** Statements are compared in their own currencies, so that a new exchange rate is no change. */
export function changesSince(lastSell: Money[] | null, sell: Money[]): string[] {
  if (!lastSell) return [];
  const before = lastSell.filter(isCharged);
  const now = sell.filter(isCharged);
  if (before.length === 0) return now.length === 0 ? [] : ['Not billed last month'];
  if (now.length === 0) return ['Billed last month, and nothing this month'];
  const currencies = [...new Set([...before, ...now].map((each) => each.currency))];
  return currencies.flatMap((currency) => {
    const amountIn = (totals: Money[]) =>
      Number(totals.find((each) => each.currency === currency)?.amount ?? 0);
    if (amountIn(before) === 0) return [`No charges in ${currency} last month`];
    const percent = (100 * (amountIn(now) - amountIn(before))) / Math.abs(amountIn(before));
    if (Math.abs(percent) < LARGE_CHANGE_PERCENT) return [];
    const change = `${percent > 0 ? 'Up' : 'Down'} ${Math.round(Math.abs(percent))}% on last month`;
    return [currencies.length > 1 ? `${change}, for what is priced in ${currency}` : change];
  });
}

function warningsFor(profile: BillingProfile, organisation: Organisation, total: string) {
  const { currency, billingEmails } = profile;
  const banks = organisation.bankDetails;
  const lacksBank = banks.length > 0 && !banks.some((account) => account.currency === currency);
  return [
    ...(Number(total) < 0 ? ['Credits outweigh charges: the difference is carried forward'] : []),
    ...(billingEmails.length === 0 ? ['No billing e-mail address'] : []),
    ...(lacksBank ? [`No bank details for ${currency}`] : []),
  ];
}

export function reviewRow(
  client: ClientMonth,
  organisation: Organisation,
  rates: Rate[],
): ReviewRow {
  const { clientId, clientName, sell, lastSell, charges, profile, issued } = client;
  const notes = changesSince(lastSell, sell);
  const lastNet = lastSell ?? [];
  const row = { clientId, clientName, notes, net: sell, lastNet, total: null, invoice: null };
  const amounts = ({ net, total }: Pick<Invoice, 'net' | 'total'>, currency: string) => ({
    net: [{ amount: net, currency }],
    total: { amount: total, currency },
  });

  if (issued) {
    return { ...row, ...amounts(issued, issued.currency), state: 'issued', invoice: issued };
  }
  if (!sell.some(isCharged)) return { ...row, state: 'nothing_to_bill' };
  if (!profile) return { ...row, state: 'no_profile' };

  const { currency, taxRate } = profile;
  const conversion = conversionOf(charges, currency, rates);
  const problem = conversion.problem ?? taxProblem({ organisation, profile });
  if (problem) return { ...row, state: 'blocked', notes: [problem, ...notes] };

  const lines = charges
    .filter(isCharged)
    .map((charge) => ({ amount: conversion.convert(charge), taxRate }));
  const totals = totalsOf(lines, currency);
  return {
    ...row,
    ...amounts(totals, currency),
    state: 'ready',
    notes: [...notes, ...warningsFor(profile, organisation, totals.total)],
  };
}

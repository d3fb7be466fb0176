import { conflict, notFound } from '#shared/api/errors';
import type { Money } from '#shared/money/money';
import { monthName } from '#shared/statements/calendar';
import { loadFleet } from '../lines/read-model';
import { withoutLaterName } from '../statements/later-names';
import { loadMonths, type StoredMonth } from '../statements/month-store';
import { exchangeRates } from '../statements/rule-store';
import { storedClients, storedRows } from '../statements/run-store';
import { checkShown, draftInvoice, requireParties } from './draft-invoice';
import { digestOf } from './invoice-store';
import type { Issuance } from './issue';
import { conversionOf, monthLines } from './month-lines';

export async function requireFinalised(month: string): Promise<StoredMonth> {
  const found = (await loadMonths()).finalised.find((each) => each.month === month);
  if (!found) throw conflict(`${monthName(month)} has not been finalised`);
  return found;
}

export const readStatements = (month: StoredMonth) =>
  storedClients.read(month, 0, month.clientCount);

interface Wanted {
  clientId: string;
  shown?: Money;
  /** The credited invoice whose place it takes. */
  replaces?: string;
}

export const reissuedIdOf = (invoiceId: string) => digestOf(['reissue', invoiceId]);

/** Loads what a month's invoices share, and gives the issuance for any one client's. */
export async function prepareMonth(monthId: string): Promise<(wanted: Wanted) => Issuance> {
  const month = await requireFinalised(monthId);
  const [statements, rates, { linesByNumber }] = await Promise.all([
    readStatements(month),
    exchangeRates.list(),
    loadFleet(),
  ]);

  async function rowsOf(clientId: string) {
    const statement = statements.find((each) => each.clientId === clientId);
    if (!statement) throw notFound('Statement');
    const rows = await storedRows.read(month, statement.offset, statement.rowCount);
    return rows.map((row) =>
      withoutLaterName(row, linesByNumber.get(row.serviceLineNumber), month.calculatedAt),
    );
  }

  return ({ clientId, shown, replaces }) => ({
    invoiceId: replaces ? reissuedIdOf(replaces) : digestOf(['month', monthId, clientId]),
    requestDigest: monthId,
    clientId,
    async draft(organisation) {
      const parties = await requireParties(organisation, clientId);
      const rows = await rowsOf(clientId);
      const conversion = conversionOf(rows, parties.profile.currency, rates);
      if (conversion.problem) throw conflict(conversion.problem);
      const draft = draftInvoice(parties, monthLines(rows, parties.profile, conversion));
      checkShown(draft, shown);
      return { ...draft, month: monthId, exchangeRates: conversion.exchangeRates };
    },
  });
}

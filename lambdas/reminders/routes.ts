import { invalidField } from '#shared/api/errors';
import { pageOf, sortBy } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import { totalsByCurrency } from '#shared/money/money';
import * as contracts from '#shared/reminders/contracts';
import { daysLate, isHeld, NO_HOLD } from '#shared/reminders/schedule';
import { actorOf, auditWrite } from '../audit/audit-log';
import { clientRoute } from '../clients/client-route';
import { listOverdueInvoices } from '../ledger/all-ledgers';
import { loadFleet } from '../lines/read-model';
import { organisationToday } from '../organisation/organisation-store';
import { groupBy } from '../platform/chunks';
import { commit } from '../platform/dynamo';
import { announce } from '../platform/events';
import { route } from '../platform/route';
import { holds, lastReminders, loadHolds, readSchedule, schedules } from './reminder-store';

async function describeClients(): Promise<contracts.Debtor[]> {
  const today = await organisationToday();
  const [{ clients }, overdue, holdsByClient, reminders] = await Promise.all([
    loadFleet(),
    listOverdueInvoices(today),
    loadHolds(),
    lastReminders.query({}),
  ]);
  const overdueByClient = groupBy(overdue, (invoice) => invoice.clientId);
  const oldestFirst = sortBy(reminders, (reminder) => reminder.date);
  const newest = new Map(oldestFirst.map((reminder) => [reminder.clientId, reminder]));
  return [...clients.values()].map(({ clientId, name }) => {
    const invoices = overdueByClient.get(clientId) ?? [];
    const hold = holdsByClient.get(clientId) ?? NO_HOLD;
    const lateness = invoices.map((invoice) => daysLate(invoice, today));
    return {
      clientId,
      clientName: name,
      overdue: totalsByCurrency(
        invoices.map(({ balance, currency }) => ({ amount: balance, currency })),
      ),
      daysLate: lateness.length > 0 ? Math.max(...lateness) : null,
      lastReminder: newest.get(clientId) ?? null,
      hold,
      isHeld: isHeld(hold, today),
    };
  });
}

export const reminderRoutes = [
  route(contracts.getReminderSchedule, readSchedule),

  route(contracts.setReminderSchedule, async ({ isOn, days }, caller) => {
    const after = { isOn, days: [...new Set(days)].sort((a, b) => a - b) };
    await commit([
      schedules.toPut(after),
      auditWrite({
        actor: actorOf(caller),
        action: 'reminders.schedule_set',
        subject: { type: 'settings', id: 'reminders' },
        before: await readSchedule(),
        after,
      }),
    ]);
    await announce(['reminders']);
    return after;
  }),

  route(contracts.listDebtors, async ({ search, ...paging }) => {
    const all = await describeClients();
    const found = search
      ? filterBySearch(all, search, (debtor) => [debtor.clientName])
      : all.filter((debtor) => debtor.daysLate !== null || debtor.lastReminder || debtor.isHeld);
    const byName = sortBy(found, (debtor) => debtor.clientName);
    const latestFirst = sortBy(byName, (debtor) => debtor.daysLate, 'desc');
    return pageOf(latestFirst, paging);
  }),

  clientRoute(contracts.setReminderHold, async (client, { clientId, ...after }, caller) => {
    if (after.promisedOn && after.promisedOn < (await organisationToday())) {
      throw invalidField('promisedOn', 'The promised date has passed');
    }
    await commit([
      holds.toPut({ clientId, ...after }),
      auditWrite({
        actor: actorOf(caller),
        action: 'reminders.hold_set',
        subject: { type: 'client', id: clientId },
        before: (await holds.get({ clientId })) ?? undefined,
        after,
        notes: client.name,
      }),
    ]);
    await announce(['reminders']);
    return after;
  }),
];

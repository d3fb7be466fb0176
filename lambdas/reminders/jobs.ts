import { findStanding } from '#shared/ledger/ledger';
import { isOpen } from '#shared/ledger/standing';
import { adviceText } from '#shared/reminders/payment-advice';
import { isHeld, stepDue } from '#shared/reminders/schedule';
import { systemActor } from '../audit/audit-log';
import { mailClientOnce } from '../invoice-mail/mail-client';
import type { JobHandlers, RunOf } from '../jobs/job-runner';
import { listOpenInvoices, type ClientInvoice } from '../ledger/all-ledgers';
import { readLedger } from '../ledger/ledger-store';
import { organisationToday } from '../organisation/organisation-store';
import { announce } from '../platform/events';
import { adviceFor } from './payment-advice';
import { lastReminders, loadHolds, readSchedule } from './reminder-store';

async function remind({ clientId, invoiceId }: ClientInvoice, step: number, today: string) {
  // It may have been paid since the run began.
  const invoice = findStanding(await readLedger(clientId), invoiceId);
  if (!invoice || !isOpen(invoice)) return;
  const { number, dueDate } = invoice;
  const state = dueDate < today ? 'is overdue' : `is due on ${dueDate}`;
  const advice = adviceText(await adviceFor(clientId, [invoice]));
  const mail = await mailClientOnce({
    key: `reminder#${invoiceId}#${step}`,
    clientId,
    subject: `Reminder: invoice ${number} ${state}`,
    text: `This is a reminder that invoice ${number} ${state}. A copy is attached.\n\n${advice}`,
    invoiceIds: [invoiceId],
    actor: systemActor('Reminders'),
  });
  const status = mail.status === 'failed' || mail.status === 'unconfirmed' ? mail.status : 'sent';
  const { problem } = mail;
  await lastReminders.put({ invoiceId, number, clientId, date: today, status, problem });
}

async function sendReminders({ report }: RunOf<'reminders'>): Promise<void> {
  const schedule = await readSchedule();
  if (!schedule.isOn) return;
  const [today, open, holds, reminders] = await Promise.all([
    organisationToday(),
    listOpenInvoices(),
    loadHolds(),
    lastReminders.query({}),
  ]);
  const openIds = new Set(open.map((invoice) => invoice.invoiceId));
  await lastReminders.deleteAll(reminders.filter(({ invoiceId }) => !openIds.has(invoiceId)));

  const sent = reminders.filter(({ status }) => status !== 'failed');
  const sentOn = new Map(sent.map(({ invoiceId, date }) => [invoiceId, date]));
  const due = open.flatMap((invoice) => {
    const step = stepDue(schedule.days, invoice, today, sentOn.get(invoice.invoiceId));
    return step === null || isHeld(holds.get(invoice.clientId), today) ? [] : [{ invoice, step }];
  });
  for (const [done, { invoice, step }] of due.entries()) {
    await report({ label: 'Sending reminders', done, total: due.length });
    await remind(invoice, step, today);
  }
  if (due.length > 0) await announce(['reminders']);
}

export const reminderJobs = { reminders: sendReminders } satisfies Partial<JobHandlers>;

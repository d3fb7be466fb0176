import * as z from 'zod';
import { pageInput, pageOutput } from '#shared/api/lists';
import { defineOperation } from '#shared/api/operation';
import { clientIdSchema } from '#shared/clients/contracts';
import { moneySchema } from '#shared/money/money';
import { holdSchema, scheduleSchema } from './schedule';

export const reminderSchema = z.object({
  invoiceId: z.string(),
  number: z.string(),
  clientId: z.string(),
  date: z.string(),
  status: z.enum(['sent', 'unconfirmed', 'failed']),
  problem: z.string().nullable(),
});

const debtorSchema = z.object({
  clientId: z.string(),
  clientName: z.string(),
  overdue: z.array(moneySchema),
  daysLate: z.int().nullable().describe('Of its oldest overdue invoice'),
  lastReminder: reminderSchema.nullable().describe('About an invoice that is still open'),
  hold: holdSchema,
  isHeld: z.boolean(),
});
export type Debtor = z.infer<typeof debtorSchema>;

export const getReminderSchedule = defineOperation({
  id: 'getReminderSchedule',
  summary: 'When clients are reminded of an unpaid invoice',
  method: 'GET',
  path: '/reminders/schedule',
  permission: 'billing:read',
  input: z.object({}),
  output: scheduleSchema,
  topics: ['reminders'],
});

export const setReminderSchedule = defineOperation({
  id: 'setReminderSchedule',
  summary: 'Set when clients are reminded of an unpaid invoice',
  method: 'PUT',
  path: '/reminders/schedule',
  permission: 'billing:manage',
  input: scheduleSchema,
  output: scheduleSchema,
  topics: ['reminders'],
});

export const listDebtors = defineOperation({
  id: 'listDebtors',
  summary: 'Clients that are overdue, reminded or held, latest payer first. A search covers all',
  method: 'GET',
  path: '/reminders/clients',
  permission: 'billing:read',
  input: z.object(pageInput(25)),
  output: pageOutput(debtorSchema),
  topics: ['reminders', 'ledger', 'clients'],
});

export const setReminderHold = defineOperation({
  id: 'setReminderHold',
  summary: "Replace a client's promise to pay and its exemption from reminders and suspension",
  method: 'PUT',
  path: '/clients/{clientId}/reminder-hold',
  permission: 'billing:manage',
  input: z.object({
    clientId: clientIdSchema,
    promisedOn: holdSchema.shape.promisedOn.default(null),
    isExempt: z.boolean().default(false),
    note: holdSchema.shape.note.default(''),
  }),
  output: holdSchema,
  topics: ['reminders'],
});

export const reminderOperations = [
  getReminderSchedule,
  setReminderSchedule,
  listDebtors,
  setReminderHold,
];

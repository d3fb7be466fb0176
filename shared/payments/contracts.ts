import * as z from 'zod';
import { pageInput, pageOutput } from '#shared/api/lists';
import { defineOperation } from '#shared/api/operation';
import { amountSchema, currencySchema } from '#shared/money/money';
import { dateSchema } from '#shared/statements/calendar';
import { linkTemplateSchema } from './payment-link';

export const MAX_INVOICES_PAID = 50;
export const MAX_REFERENCE_LENGTH = 200;

const id = (missing: string) =>
  z.string(missing).min(1, missing).max(200, 'Use at most 200 characters');
export const clientId = id('Choose a client');
const invoiceId = id('Choose an invoice');
const requestId = id('Give a requestId').describe('A repeat answers as the first request did');

const amountText = z.string('Give the amount as text, such as "12.50"').pipe(amountSchema);
const amount = amountText.refine((text) => Number(text) > 0, 'The amount must be above zero');
const reason = z
  .string('Give a reason')
  .trim()
  .min(1, 'Give a reason')
  .max(200, 'Use at most 200 characters');

const newPaymentSchema = z.object({
  requestId,
  clientId,
  amount: amount.describe('What arrived, without any tax that was withheld'),
  currency: currencySchema,
  date: dateSchema,
  invoiceId: invoiceId.optional(),
  invoiceIds: z
    .array(invoiceId)
    .max(MAX_INVOICES_PAID, `Name at most ${MAX_INVOICES_PAID} invoices`)
    .optional()
    .describe('Paid in this order. What is left goes to the oldest due, and then becomes credit'),
  withheld: amountText
    .refine((text) => Number(text) >= 0, 'Tax withheld cannot be negative')
    .optional(),
  reference: z
    .string()
    .trim()
    .max(MAX_REFERENCE_LENGTH, `Use at most ${MAX_REFERENCE_LENGTH} characters`)
    .optional(),
});
export type NewPayment = z.infer<typeof newPaymentSchema>;

const paymentSchema = z.object({
  paymentId: z.string(),
  clientId: z.string(),
  clientName: z.string(),
  date: z.string(),
  amount: z.string(),
  withheld: z.string(),
  currency: z.string(),
  reference: z.string(),
  paid: z.array(z.object({ invoiceId: z.string(), number: z.string(), amount: z.string() })),
  unused: z.string().describe('The part that is carried forward as credit'),
  reversal: z.object({ date: z.string(), reason: z.string() }).nullable(),
});
export type Payment = z.infer<typeof paymentSchema>;

export const recordPayment = defineOperation({
  id: 'recordPayment',
  summary: 'Books money that a client paid. A payment gateway reports through this too',
  method: 'POST',
  path: '/payments',
  permission: 'billing:manage',
  input: newPaymentSchema,
  output: z.object({ paymentId: z.string() }),
  status: 201,
  topics: ['ledger'],
});

export const reversePayment = defineOperation({
  id: 'reversePayment',
  summary: 'Takes a payment back as of today, once. The invoices that it paid open again',
  method: 'POST',
  path: '/payments/{paymentId}/reversal',
  permission: 'billing:manage',
  input: z.object({ paymentId: id('Choose a payment'), reason }),
  output: z.object({ paymentId: z.string() }),
  topics: ['ledger'],
});

export const listPayments = defineOperation({
  id: 'listPayments',
  summary: 'Payments, newest first',
  method: 'GET',
  path: '/payments',
  permission: 'billing:read',
  input: z.object(pageInput(25)),
  output: pageOutput(paymentSchema),
  topics: ['ledger', 'clients'],
});

const writeOffSchema = z.object({ requestId, clientId, invoiceId, amount, reason });
export type WriteOff = z.infer<typeof writeOffSchema>;

export const writeOffInvoice = defineOperation({
  id: 'writeOffInvoice',
  summary: "Gives up on an invoice's balance, or on part of it",
  method: 'POST',
  path: '/clients/{clientId}/write-offs',
  permission: 'billing:manage',
  input: writeOffSchema,
  output: z.object({ writeOffId: z.string() }),
  status: 201,
  topics: ['ledger'],
});

export const getPaymentLink = defineOperation({
  id: 'getPaymentLink',
  summary: "The template of the link to the organisation's payment gateway. Empty if there is none",
  method: 'GET',
  path: '/payment-link',
  permission: 'billing:read',
  input: z.object({}),
  output: z.object({ template: z.string() }),
  topics: ['ledger'],
});

export const setPaymentLink = defineOperation({
  id: 'setPaymentLink',
  summary: 'Sets the template of the payment link. An empty one removes the link',
  method: 'PUT',
  path: '/payment-link',
  permission: 'billing:manage',
  input: z.object({ template: linkTemplateSchema }),
  output: z.object({ template: z.string() }),
  topics: ['ledger'],
});

export const paymentOperations = [
  recordPayment,
  reversePayment,
  listPayments,
  writeOffInvoice,
  getPaymentLink,
  setPaymentLink,
];

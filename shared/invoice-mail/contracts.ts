import * as z from 'zod';
import { pageInput, pageOutput } from '#shared/api/lists';
import { defineOperation } from '#shared/api/operation';
import { mailingSchema } from './mailing';

const topics = ['invoice-mail', 'invoices', 'organisation'] as const;
const invoiceId = z.string().min(1).max(64);

export const sendInvoiceCommand = z.object({
  type: z.literal('send_invoice'),
  invoiceId,
  againAfter: z.int().min(1).optional().describe('To send another copy: the `attempt` last seen'),
});

export const sendAllInvoicesCommand = z.object({
  type: z.literal('send_all_invoices'),
  count: z.int().optional().describe('The `ready` that was shown. Another number answers 409'),
});

export const getInvoiceMail = defineOperation({
  id: 'getInvoiceMail',
  summary: 'What became of the e-mail of an invoice or credit note',
  method: 'GET',
  path: '/invoices/{invoiceId}/mail',
  permission: 'billing:read',
  input: z.object({ invoiceId }),
  output: z.object({
    mailing: mailingSchema.nullable(),
    billingEmails: z.array(z.string()).describe('Where it would go now'),
    canSendMail: z.boolean(),
  }),
  topics,
});

/** `ready` is what Send All sends. `problem` has bounced or is unconfirmed. */
export const mailGroupSchema = z.enum(['problem', 'no_address', 'ready', 'sent']);
export type MailGroup = z.infer<typeof mailGroupSchema>;

const mailRowSchema = z.object({
  invoiceId: z.string(),
  number: z.string(),
  date: z.string(),
  clientId: z.string(),
  clientName: z.string(),
  group: mailGroupSchema,
  mailing: mailingSchema.nullable(),
});
export type MailRow = z.infer<typeof mailRowSchema>;

export const listInvoiceMail = defineOperation({
  id: 'listInvoiceMail',
  summary: 'Invoices and credit notes of this month and the two before, with their e-mails',
  method: 'GET',
  path: '/invoice-mail',
  permission: 'billing:read',
  input: z.object({ ...pageInput(25), show: mailGroupSchema.optional() }),
  output: pageOutput(mailRowSchema).extend({
    counts: z.record(mailGroupSchema, z.int()),
    canSendMail: z.boolean(),
  }),
  topics,
});

export const invoiceMailOperations = [listInvoiceMail, getInvoiceMail];

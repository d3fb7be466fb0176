import * as z from 'zod';
import type { Principal } from '#shared/access/principal';
import { conflict } from '#shared/api/errors';
import { sendAllInvoicesCommand, sendInvoiceCommand } from '#shared/invoice-mail/contracts';
import { NO_ADDRESS, NO_SENDER } from '#shared/invoice-mail/mailing';
import type { Invoice } from '#shared/invoices/invoice';
import { findStanding } from '#shared/ledger/ledger';
import { paymentLinkFor } from '#shared/payments/payment-link';
import { actorOf } from '../audit/audit-log';
import { defineBatchKind, type Attempt, type Outcome } from '../batches/batch-kind';
import { requireInvoice } from '../invoices/invoice-store';
import { readLedger } from '../ledger/ledger-store';
import { readPaymentLinkTemplate } from '../ledger/payment-link-store';
import { findBillingProfile } from '../organisation/billing-profile-store';
import { hasMailSender } from '../platform/mail-sender';
import { invoiceLetter } from './invoice-letter';
import { mailClientOnce } from './mail-client';
import { listMailRows } from './mail-rows';
import { invoiceMailKey } from './mailing-store';

const itemSchema = z.object({
  invoiceId: z.string(),
  number: z.string(),
  againAfter: z.int().optional(),
});
type Item = z.infer<typeof itemSchema>;

async function letterOf(invoice: Invoice) {
  const { invoiceId, clientId } = invoice;
  const standing = findStanding(await readLedger(clientId), invoiceId);
  const template = await readPaymentLinkTemplate();
  const paymentLink = standing ? paymentLinkFor(template, { ...standing, clientId }) : null;
  return invoiceLetter(invoice, { balance: standing?.balance ?? '0', paymentLink });
}

async function sendItem(principal: Principal, item: Item, attempt: Attempt): Promise<Outcome> {
  const { invoiceId, againAfter } = item;
  const invoice = await requireInvoice(invoiceId);
  const { status, problem, isRepeat } = await mailClientOnce({
    ...(await letterOf(invoice)),
    key: invoiceMailKey(invoiceId),
    clientId: invoice.clientId,
    invoiceIds: [invoiceId],
    document: { invoiceId, month: invoice.date.slice(0, 7) },
    actor: actorOf(principal),
    againAfter,
  });
  const message = problem ?? undefined;
  if (status === 'failed' || status === 'unconfirmed') return { status, message };
  if (isRepeat && !attempt.isRepeat) return { status: 'skipped', message: 'It was already sent' };
  return { status: 'succeeded', message };
}

const sending = {
  item: itemSchema,
  permission: 'billing:manage',
  topics: ['invoice-mail'],
  labelOf: (item: Item) => item.number,
  prepare: async (_command: unknown, principal: Principal) => (item: Item, attempt: Attempt) =>
    sendItem(principal, item, attempt),
} as const;

export const sendInvoiceBatch = defineBatchKind({
  ...sending,
  command: sendInvoiceCommand,
  async plan({ invoiceId, againAfter }) {
    const { number, clientId } = await requireInvoice(invoiceId);
    if (!hasMailSender()) throw conflict(NO_SENDER);
    if (!(await findBillingProfile(clientId))?.billingEmails.length) throw conflict(NO_ADDRESS);
    return { title: `Send ${number}`, items: [{ invoiceId, number, againAfter }] };
  },
});

export const sendAllInvoicesBatch = defineBatchKind({
  ...sending,
  command: sendAllInvoicesCommand,
  async plan({ count }) {
    if (!hasMailSender()) throw conflict(NO_SENDER);
    const ready = (await listMailRows()).filter((row) => row.group === 'ready').reverse();
    if (ready.length === 0) throw conflict('Nothing is waiting to be sent');
    if (count !== undefined && count !== ready.length) {
      throw conflict(`The number waiting to be sent has changed from ${count} to ${ready.length}`);
    }
    const items = ready.map(({ invoiceId, number }) => ({ invoiceId, number }));
    return { title: 'Send all invoices', items };
  },
});

import * as z from 'zod';
import type { Invoice } from '#shared/invoices/invoice';
import { findStanding } from '#shared/ledger/ledger';
import { paymentLinkFor } from '#shared/payments/payment-link';
import { readLedger } from '../ledger/ledger-store';
import { readPaymentLinkTemplate } from '../ledger/payment-link-store';
import { defineEntity } from '../platform/entity';

const printedLinks = defineEntity({
  name: "Payment link in an invoice's PDF",
  pk: 'PRINTED_LINK#{invoiceId}',
  sk: 'LINK',
  schema: z.object({ link: z.string().nullable() }),
  bound: 'One address',
});

/** Fixed when the PDF is first made, as the template and the balance may both change later. */
export async function printedLinkOf({ invoiceId, clientId }: Invoice): Promise<string | null> {
  const printed = await printedLinks.change({ invoiceId }, async (stored) => {
    if (stored) return null;
    const standing = findStanding(await readLedger(clientId), invoiceId);
    const template = await readPaymentLinkTemplate();
    const link = standing ? paymentLinkFor(template, { ...standing, clientId }) : null;
    return { row: { link }, isRepeatable: true };
  });
  return printed?.link ?? null;
}

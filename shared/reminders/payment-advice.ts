import * as z from 'zod';
import { formatMoney } from '#shared/money/money';

/** What a customer needs in order to pay some invoices. */
export const paymentAdviceSchema = z.object({
  invoices: z.array(
    z.object({
      number: z.string(),
      dueDate: z.string(),
      balance: z.string(),
      currency: z.string(),
      paymentLink: z.string().nullable(),
    }),
  ),
  bankDetails: z.array(z.object({ currency: z.string(), details: z.string() })),
  sellerName: z.string(),
  contact: z.string().describe('Empty if the organisation has given none'),
});
export type PaymentAdvice = z.infer<typeof paymentAdviceSchema>;

export function describeUnpaid(invoice: PaymentAdvice['invoices'][number]): string {
  const { number, balance, currency, dueDate } = invoice;
  return `${number}: ${formatMoney(balance, currency)} unpaid, due on ${dueDate}`;
}

/** The end of an e-mail. */
export function adviceText({ invoices, bankDetails, sellerName, contact }: PaymentAdvice): string {
  return [
    ...invoices.map((invoice) => {
      const link = invoice.paymentLink ? `\nPay online: ${invoice.paymentLink}` : '';
      return describeUnpaid(invoice) + link;
    }),
    ...bankDetails.map(
      ({ currency, details }) =>
        `To pay ${currency} by bank transfer, quote the invoice number:\n${details}`,
    ),
    `If you have already paid, or need more time, please contact ${contact || 'us'}.`,
    sellerName,
  ].join('\n\n');
}

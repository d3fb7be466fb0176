import * as z from 'zod';

/**
 * `unconfirmed` may or may not have left, so nothing repeats it unasked. `failed` certainly did not
 * leave. `sent` means that SES took it, and `delivered` that a recipient's mail server did.
 */
export const mailStatusSchema = z.enum(['unconfirmed', 'failed', 'sent', 'delivered', 'bounced']);
export type MailStatus = z.infer<typeof mailStatusSchema>;

export const MAIL_STATUS_LABELS: Record<MailStatus, string> = {
  unconfirmed: 'Not confirmed',
  failed: 'Failed',
  sent: 'Sent',
  delivered: 'Delivered',
  bounced: 'Bounced',
};

/** The newest attempt at one e-mail. */
export const mailingSchema = z.object({
  status: mailStatusSchema,
  attempt: z.int().describe('From 1'),
  at: z.string(),
  to: z.array(z.string()),
  problem: z.string().nullable(),
});
export type Mailing = z.infer<typeof mailingSchema>;

export const NO_SENDER =
  'The portal sends no e-mail, because its deployment has no sesSender setting. Download the PDFs and send them yourself.';
export const NO_ADDRESS = "The client's billing profile has no billing e-mail address";

import { createHash } from 'node:crypto';
import * as z from 'zod';
import { mailingSchema } from '#shared/invoice-mail/mailing';
import { defineEntity } from '../platform/entity';

const storedMailingSchema = mailingSchema.extend({
  mailId: z.string(),
  clientId: z.string(),
  subject: z.string(),
  /** Set where the e-mail is the invoice or credit note itself, with the month of its date. */
  document: z.object({ invoiceId: z.string(), month: z.string() }).nullable(),
});
export type StoredMailing = z.infer<typeof storedMailingSchema>;

export const mailings = defineEntity({
  name: 'E-mail to billing addresses',
  pk: 'MAILING#{mailId}',
  sk: 'STATE',
  indexes: {
    gsi1: {
      pk: 'MAILINGS_OF#{month}',
      sk: '{invoiceId}',
      partsOf: (mailing: StoredMailing) => mailing.document,
    },
    gsi2: {
      pk: 'MAILINGS_BOUNCED',
      sk: '{at}',
      partsOf: (mailing: StoredMailing) => (mailing.status === 'bounced' ? mailing : null),
    },
  },
  schema: storedMailingSchema,
  bound: 'The newest attempt only, to at most 10 addresses',
});

/** A hash, because an SES tag takes only letters, digits, `-` and `_`. */
export function mailIdOf(key: string): string {
  return createHash('sha256').update(key).digest('hex').slice(0, 32);
}

export const invoiceMailKey = (invoiceId: string) => `invoice#${invoiceId}`;

export const findMailing = (key: string) => mailings.get({ mailId: mailIdOf(key) });

export const listMonthMailings = (month: string) => mailings.indexQuery('gsi1', { month });

export const listBouncedSince = (at: string) =>
  mailings.indexQuery('gsi2', {}, { between: [at, '9999'] });

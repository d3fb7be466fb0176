import * as z from 'zod';
import { conflict } from '#shared/api/errors';
import { moneySchema } from '#shared/money/money';
import { monthName, monthSchema } from '#shared/statements/calendar';
import { defineBatchKind } from '../batches/batch-kind';
import { checkOrganisation } from './draft-invoice';
import { issue } from './issue';
import { prepareMonth } from './month-invoice';
import { readReview } from './review';

export const issueBatch = defineBatchKind({
  command: z.object({
    type: z.literal('issue_invoices'),
    month: monthSchema,
    digest: z.string().optional(),
  }),
  item: z.object({ clientId: z.string(), clientName: z.string(), total: moneySchema }),
  permission: 'billing:manage',
  topics: ['invoices', 'ledger'],
  labelOf: (item) => item.clientName,

  async plan({ month, digest }) {
    const review = await readReview(month);
    checkOrganisation(review.organisation);
    if (review.ready.length === 0) {
      throw conflict(`No client is waiting for an invoice for ${monthName(month)}`);
    }
    if (digest && digest !== review.digest) {
      throw conflict('The invoices have changed since you saw them. Look them over again.');
    }
    return { title: `Issue invoices for ${monthName(month)}`, items: review.ready };
  },

  async prepare({ month }, principal) {
    const issuanceFor = await prepareMonth(month);
    return async ({ clientId, total }, { isRepeat }) => {
      const { invoice, isNew } = await issue(issuanceFor({ clientId, shown: total }), principal);
      const { invoiceId, number } = invoice;
      if (!isNew && !isRepeat) return { status: 'skipped', message: `Already has ${number}` };
      return { status: 'succeeded', clientId, message: number, detail: { invoiceId } };
    };
  },
});

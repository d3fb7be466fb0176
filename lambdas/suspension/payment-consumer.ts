import type { Consumer } from '../events/consumers';
import { requestJob } from '../jobs/job-queue';
import { cases } from './case-store';

/** Spares a customer who has paid the wait for the job's next scheduled run. */
export const restoreOnPayment: Consumer<'payment.received' | 'invoice.credited'> = {
  name: 'restore-on-payment',
  types: ['payment.received', 'invoice.credited'],
  async handle({ clientId }) {
    if (clientId && (await cases.get({ clientId }))) await requestJob({ kind: 'suspensions' });
  },
};

import { createHash } from 'node:crypto';
import * as z from 'zod';
import { defineEntity } from '../platform/entity';

export const digestOf = (value: unknown) =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 24);

/** The same request always makes the same payment, so a repeat finds it. */
export const paymentIdOf = (requestId: string) => `pay_${digestOf(requestId)}`;

/** The payment itself is an entry in its client's ledger. */
export const paymentRequests = defineEntity({
  name: 'Request that booked a payment',
  pk: 'PAYMENT#{paymentId}',
  sk: 'REQUEST',
  schema: z.object({ paymentId: z.string(), clientId: z.string(), fingerprint: z.string() }),
  bound: 'Three ids',
});

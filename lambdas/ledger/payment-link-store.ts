import * as z from 'zod';
import { defineEntity } from '../platform/entity';

export const paymentLink = defineEntity({
  name: 'Payment link template',
  pk: 'PAYMENT_LINK',
  sk: 'TEMPLATE',
  schema: z.object({ template: z.string() }),
  bound: 'An address of at most 500 characters',
});

/** Empty if there is none. */
export async function readPaymentLinkTemplate(): Promise<string> {
  return (await paymentLink.get({}))?.template ?? '';
}

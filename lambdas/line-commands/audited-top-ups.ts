import * as z from 'zod';
import { logOf } from '../audit/read-log';

const purchaseSchema = z.object({ purchaseId: z.string(), count: z.int() });

/** Stored format 1 has no other lasting record of a top-up. Each repeat that confirmed one has a row. */
export async function auditedTopUps(serviceLineNumber: string) {
  const found = [];
  for await (const { action, result, after, at } of logOf('line', serviceLineNumber)({})) {
    if (action !== 'line.topped_up' || result !== 'succeeded') continue;
    const purchase = purchaseSchema.safeParse(after);
    if (purchase.success) found.push({ ...purchase.data, at });
  }
  return found;
}

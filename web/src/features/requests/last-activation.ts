import * as z from 'zod';
import { recurringBlocksSchema } from '#shared/catalog/product';
import { readStored, store } from '../../lib/browser-storage';
import type { DraftValues } from './draft';

const KEY = 'last-activation';

/** The overage choice is left out, as it should never be made by habit. */
const rememberedSchema = z.object({
  accountNumber: z.string().optional(),
  clientId: z.string().optional(),
  productId: z.string(),
  recurringDataBlocks: recurringBlocksSchema,
});

export function lastActivation() {
  return readStored(KEY, rememberedSchema);
}

export function rememberActivation(values: DraftValues): void {
  store(KEY, rememberedSchema.parse(values));
}

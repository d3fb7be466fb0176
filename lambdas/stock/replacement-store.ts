import * as z from 'zod';
import { replacementSchema } from '#shared/stock/contracts';
import { defineEntity } from '../platform/entity';

const storedSchema = replacementSchema.extend({
  serviceLineNumber: z.string(),
  /** Whose line it was. Their WiFi is not carried over for another client. */
  clientId: z.string().nullable(),
  /** The old kit's router config, which cannot be read from the line once that kit is off. */
  configId: z.string().nullable(),
});
export type StoredReplacement = z.infer<typeof storedSchema>;

/** Written before the old kit comes off, and deleted when the last step is done. */
export const replacements = defineEntity({
  name: 'Unfinished dish replacement',
  pk: 'DISH_REPLACEMENT#{serviceLineNumber}',
  sk: 'OPEN',
  schema: storedSchema,
  bound: 'Two kits',
});

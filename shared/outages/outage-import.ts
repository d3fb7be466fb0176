import * as z from 'zod';
import { accountNumberSchema } from '#shared/accounts/contracts';
import { lineNumberSchema } from '#shared/fleet/ids';
import { outageKindSchema } from './contracts';

const epochMs = z.int().min(0).max(8e12);

const outageSchema = z
  .object({
    serviceLineNumber: lineNumberSchema,
    kind: outageKindSchema,
    start: epochMs,
    end: epochMs,
    cause: z.string().max(100).nullable(),
  })
  .refine(({ start, end }) => start < end, 'An outage must end after it starts');

export const outageImportSchema = z.object({
  accountNumber: accountNumberSchema,
  knownFrom: epochMs,
  outages: z.array(outageSchema),
});
export type OutageImport = z.infer<typeof outageImportSchema>;

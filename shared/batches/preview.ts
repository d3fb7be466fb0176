import * as z from 'zod';
import { moneySchema } from '#shared/money/money';

/** A preview of 30,000 lines would not fit one reply. */
export const PREVIEW_PAGE_SIZE = 1000;

const previewLineSchema = z.object({
  serviceLineNumber: z.string(),
  nickname: z.string().nullable(),
  isSkipped: z.boolean(),
  effect: z.string().describe('What would happen to the line, or why it is skipped'),
  warning: z.string().optional().describe('A reason to think again. The line is not skipped'),
  price: z
    .array(moneySchema)
    .nullable()
    .describe("Starlink's, before tax, per currency. Empty if free, and null if not known"),
  effectiveAt: z.string().nullable().describe('Null if skipped, or the bill date is not known'),
});
export type PreviewLine = z.infer<typeof previewLineSchema>;

export const previewSchema = z.object({
  previewId: z.string().describe('Send it back to be held to these lines and prices'),
  changeCount: z.int(),
  skipCount: z.int(),
  warnCount: z.int(),
  totals: z.array(moneySchema),
  per: z.enum(['once', 'month']),
  unpricedCount: z.int().describe('Lines whose price is not known, and so not in the totals'),
  nowCount: z.int().describe('Lines that change at once. The rest wait for their bill date'),
  lastEffectiveAt: z.string().nullable().describe('The last of those bill dates that is known'),
  lines: z
    .array(previewLineSchema)
    .describe(`Those with a warning first, then skipped ones. ${PREVIEW_PAGE_SIZE} a page`),
});
export type BatchPreview = z.infer<typeof previewSchema>;

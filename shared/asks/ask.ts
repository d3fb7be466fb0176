import * as z from 'zod';
import { recurringBlocksSchema } from '#shared/catalog/product';
import { moneySchema } from '#shared/money/money';
import { obstacleSchema } from '#shared/purchases/limits';

export const callerIdSchema = z
  .string()
  .regex(/^[\w-]{8,64}$/, 'Use 8 to 64 letters, digits or dashes')
  .describe("The caller's own. A repeat answers as the first did, and other content gets 409");

export const askKindSchema = z.enum([
  'new_site',
  'move',
  'plan_change',
  'cancellation',
  'top_up',
  'fault',
  'other',
]);
export type AskKind = z.infer<typeof askKindSchema>;

export const ASK_KINDS: Record<AskKind, string> = {
  new_site: 'New site',
  move: 'Move',
  plan_change: 'Plan change',
  cancellation: 'Cancellation',
  top_up: 'Top-up',
  fault: 'Fault report',
  other: 'Other help',
};

/** These order nothing, so approving one only says that it has been dealt with. */
export const ordersNothing = (kind: AskKind) => kind === 'fault' || kind === 'other';

export const askStatusSchema = z
  .enum(['open', 'approved', 'delayed', 'done', 'declined', 'withdrawn', 'called_off'])
  .describe('`approved`, `delayed` and `called_off` follow the workflow of a new site or a move');
export type AskStatus = z.infer<typeof askStatusSchema>;

export const ASK_STATUSES: Record<AskStatus, string> = {
  open: 'Open',
  approved: 'In progress',
  delayed: 'Delayed',
  done: 'Done',
  declined: 'Declined',
  withdrawn: 'Withdrawn',
  called_off: 'Called off',
};

export const MAX_REPLIES = 40;
export const MAX_TEXT = 1000;

export const messageSchema = z.object({
  messageId: z.string(),
  at: z.string(),
  author: z.string(),
  side: z.enum(['asker', 'provider']),
  status: askStatusSchema.optional().describe('Set where the request took this status'),
  text: z.string(),
});
export type AskMessage = z.infer<typeof messageSchema>;

export const askSummarySchema = z.object({
  askId: z.string(),
  kind: askKindSchema,
  status: askStatusSchema,
  clientId: z.string().nullable(),
  clientName: z.string().nullable(),
  serviceLineNumber: z.string().nullable(),
  siteName: z.string().describe('As it was when the request was made'),
  isInternal: z.boolean().describe('Made by staff, and hidden from the client'),
  askedBy: z.string(),
  createdAt: z.string(),
  updatedAt: z.string(),
});
export type AskSummary = z.infer<typeof askSummarySchema>;

export const askSchema = askSummarySchema.extend({
  note: z.string(),
  address: z.string().optional(),
  kitId: z.string().optional(),
  count: z.int().optional(),
  blockGb: z.number().optional().describe("The size of a top-up's blocks when it was asked for"),
  plan: z
    .object({ productId: z.string(), blocks: recurringBlocksSchema, label: z.string() })
    .optional(),
  price: moneySchema.optional().describe('What the client was shown, and pays if it is approved'),
  obstacle: obstacleSchema.optional(),
  verdict: z
    .object({ headline: z.string(), evidence: z.array(z.string()) })
    .optional()
    .describe("The line's, when the fault was reported"),
  messages: z.array(messageSchema),
});
export type Ask = z.infer<typeof askSchema>;

export function titleOf({ kind, siteName }: Pick<AskSummary, 'kind' | 'siteName'>): string {
  return `${ASK_KINDS[kind]}: ${siteName}`;
}

/** How much data a top-up asks for. */
export function dataOf({ count, blockGb }: Pick<Ask, 'count' | 'blockGb'>): string | undefined {
  if (!count) return undefined;
  const blocks = count === 1 ? '1 block' : `${count} blocks`;
  return blockGb ? `${(count * blockGb).toLocaleString('en-US')} GB (${blocks})` : blocks;
}

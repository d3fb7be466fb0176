import { createHash } from 'node:crypto';
import * as z from 'zod';
import { blocksKey } from '#shared/catalog/package-change';
import { productIdSchema, recurringBlocksSchema } from '#shared/catalog/product';
import { DAY, toIso } from '#shared/time/durations';
import { systemActor } from '../audit/audit-log';
import { defineEntity } from '../platform/entity';
import type { Draft, Target } from './command';
import { contentOf, type Content } from './content';
import type { Order } from './order-store';
import { planOf } from './plan';

// Stored format 1 kept a purchase as an intent, with a note beside each top-up. Both are read in
// place, as its functions may write more of them during an upgrade.

const intents = defineEntity({
  name: 'Purchase intent (format 1, only read)',
  pk: 'INTENT#{key}',
  sk: 'INTENT',
  schema: z.object({
    startedAt: z.number(),
    baseline: z.object({ description: z.string(), topUps: z.number() }).optional(),
    /** Set once the purchase is known to have happened. */
    outcome: z.string().optional(),
  }),
  expiry: { after: '400 days', at: ({ startedAt }) => startedAt + 400 * DAY },
  bound: 'One purchase',
});

const topUpNotes = defineEntity({
  name: 'Top-up note (format 1, only read)',
  pk: 'TOP_UPS#{serviceLineNumber}',
  sk: '{purchaseId}',
  schema: z.object({ purchaseId: z.string(), count: z.int() }),
  expiry: { after: '35 days', at: () => undefined },
  bound: 'One top-up',
});

const descriptionSchema = z.union([
  z
    .tuple([z.literal('line.topped_up'), z.object({ productId: productIdSchema, count: z.int() })])
    .transform(([, block]) => ({
      command: { type: 'top_up', count: block.count },
      draft: { ...block, after: block },
    })),
  z
    .tuple([
      z.literal('line.recurring_data_changed'),
      z.object({ blocks: recurringBlocksSchema, applyNow: z.boolean() }),
    ])
    .transform(([, after]) => ({
      command: { type: 'set_recurring_data', ...after },
      draft: { after },
    })),
  z
    .tuple([
      z.literal('line.resumed'),
      z.object({
        productReferenceId: productIdSchema,
        recurringDataBlocks: recurringBlocksSchema.optional(),
      }),
    ])
    .transform(([, after]) => ({
      command: { type: 'resume', blocks: after.recurringDataBlocks },
      draft: { productId: after.productReferenceId, after },
    })),
]);

/** A package change had its content in its key, so only the same content finds it. */
function keyOf(scope: string, orderId: string, { type, productId, blocks = [] }: Content): string {
  if (orderId.startsWith('request#')) return orderId;
  if (type !== 'change_package') return `line#${scope}#${orderId}`;
  const hash = createHash('sha256').update(`${productId}#${blocksKey(blocks)}`);
  return `package#${scope}#${orderId}#${hash.digest('hex')}`;
}

/** The intent as an order. What an intent did not record is taken from `asked`. */
export async function findFormat1Order(
  { scope, orderId, line }: { scope: string; orderId: string; line: Target },
  asked: { command: Content; draft: Draft },
): Promise<Order | null> {
  const intent = await intents.get({ key: keyOf(scope, orderId, asked.command) });
  if (!intent) return null;
  const { startedAt, baseline, outcome } = intent;
  const { command, draft } = baseline
    ? descriptionSchema.parse(JSON.parse(baseline.description))
    : asked;
  return {
    scope,
    orderId,
    type: command.type,
    content: contentOf(command),
    accountNumber: line.accountNumber,
    serviceLineNumber: line.serviceLineNumber ?? outcome ?? null,
    clientId: null,
    actor: systemActor('Earlier release'),
    orderedAt: toIso(startedAt),
    plan: planOf({ ...draft, price: null }, null, startedAt),
    change: { after: draft.after },
    baseline: { topUpsBefore: baseline?.topUps },
    outcome: outcome === undefined ? 'unconfirmed' : 'done',
    attempt: 'format-1',
  };
}

export function findFormat1Intent(key: string) {
  return intents.get({ key });
}

export function format1TopUpNotes(serviceLineNumber: string) {
  return topUpNotes.query({ serviceLineNumber });
}

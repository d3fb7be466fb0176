import { createHash } from 'node:crypto';
import * as z from 'zod';
import {
  mayFor,
  outOfReach,
  seesAllClients,
  seesClient,
  type Principal,
} from '#shared/access/principal';
import { notFound } from '#shared/api/errors';
import { askSchema } from '#shared/asks/ask';
import { moneySchema } from '#shared/money/money';
import { saleSchema } from '#shared/purchases/sale';
import { defineEntity } from '../platform/entity';

const storedAskSchema = askSchema.omit({ price: true }).extend({
  /** What was asked, which a repeat must match. */
  digest: z.string(),
  sale: saleSchema.optional(),
  /** What the sale takes from the monthly limit, where that is not its total. */
  counted: moneySchema.optional(),
  /** The users on the asking side who have written, and so get the e-mails. */
  followerIds: z.array(z.string()),
  workflowId: z.string().optional(),
});
export type StoredAsk = z.infer<typeof storedAskSchema>;

export type AskState = 'open' | 'closed';

/** A request stays open until its work has ended. */
function stateOf({ status }: StoredAsk): AskState {
  return status === 'open' || status === 'approved' || status === 'delayed' ? 'open' : 'closed';
}

export const asks = defineEntity({
  name: 'Service request',
  pk: 'ASK#{askId}',
  sk: 'ASK',
  indexes: {
    gsi1: {
      pk: 'ASKS#{state}',
      sk: '{updatedAt}',
      partsOf: (ask: StoredAsk) => ({ ...ask, state: stateOf(ask) }),
    },
    gsi2: {
      pk: 'CLIENT_ASKS#{state}#{clientId}',
      sk: '{updatedAt}',
      partsOf: (ask: StoredAsk) => (ask.clientId ? { ...ask, state: stateOf(ask) } : null),
    },
  },
  schema: storedAskSchema,
  bound: 'At most 60 messages of 1,000 characters',
});

export function digestOf(parts: unknown): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 24);
}

/** The id of the order or workflow that approving a request starts, so that it starts once. */
export const workIdOf = (askId: string) => `ask-${askId}`;

export function canRead(caller: Principal, ask: StoredAsk): boolean {
  return seesAllClients(caller) || (!ask.isInternal && seesClient(caller, ask.clientId));
}

/** Prices, and why a purchase needs approval, are for those who may see the client's invoices. */
export function termsFor(caller: Principal, { clientId, sale, obstacle }: StoredAsk) {
  const isShown = seesAllClients(caller) || mayFor(caller, 'invoices:read', clientId);
  return { price: isShown ? sale?.total : undefined, obstacle: isShown ? obstacle : undefined };
}

export async function requireAsk(caller: Principal, askId: string): Promise<StoredAsk> {
  const ask = await asks.get({ askId });
  if (ask && canRead(caller, ask)) return ask;
  throw ask && !ask.isInternal ? outOfReach(caller, ask.clientId, 'Request') : notFound('Request');
}

/** The last changed come first. Without a client, everyone's. */
export function asksIn(state: AskState, clientId?: string, limit?: number): Promise<StoredAsk[]> {
  const index = clientId ? 'gsi2' : 'gsi1';
  return asks.indexQuery(index, { state, clientId }, { descending: true, limit });
}

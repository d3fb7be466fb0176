import * as z from 'zod';
import { pageInput, pageOutput } from '#shared/api/lists';
import { defineOperation } from '#shared/api/operation';
import { clientIdSchema } from '#shared/clients/contracts';
import { lineNumberSchema } from '#shared/fleet/ids';
import { amountSchema, currencySchema, moneySchema } from '#shared/money/money';
import { dateSchema } from './calendar';
import { productKindSchema, type ProductKind } from './statement';

const topics = ['statements'] as const;
const itemId = z.string().min(1, 'Choose an item').max(64);

/** In place of an item's id: the product is given away, or is part of another price. */
export const NO_CHARGE = 'no-charge';

export function billingFor(kind: ProductKind) {
  return kind === 'plan' || kind === 'recurring_data' ? 'monthly' : 'one_off';
}

export const sellableSchema = z.object({
  productKey: z.string().describe("The kind and Starlink's product id"),
  kind: productKindSchema,
  name: z.string(),
});
export type Sellable = z.infer<typeof sellableSchema>;

export const clientPriceSchema = z.object({
  clientId: z.string(),
  itemId: z.string(),
  price: z.string(),
  currency: z.string(),
});
export type ClientPrice = z.infer<typeof clientPriceSchema>;

export const rateSchema = z.object({ from: z.string(), to: z.string(), rate: z.string() });
export type Rate = z.infer<typeof rateSchema>;

export const getStatementPrices = defineOperation({
  id: 'getStatementPrices',
  summary: "Each Starlink product's default item, and the exchange rates",
  method: 'GET',
  path: '/statements/prices',
  permission: 'billing:read',
  input: z.object({}),
  output: z.object({
    products: z.array(
      sellableSchema.extend({
        cost: moneySchema.nullable(),
        itemId: z.string().nullable(),
        markupPercent: z.string().nullable().describe('That applies without an item'),
      }),
    ),
    rates: z.array(rateSchema),
  }),
  topics: ['statements', 'catalog', 'pricing'],
});

export const setDefaultItem = defineOperation({
  id: 'setDefaultItem',
  summary: 'Choose the price-list item at which a Starlink product is sold',
  method: 'PUT',
  path: '/statements/prices/defaults',
  permission: 'billing:manage',
  input: z.object({
    productKey: z.string().min(1).max(250),
    itemId: itemId.nullable().describe(`An item, "${NO_CHARGE}", or null to leave it unpriced`),
  }),
  output: z.object({}),
  topics,
});

export const listClientPrices = defineOperation({
  id: 'listClientPrices',
  summary: "Clients' own prices for price-list items",
  method: 'GET',
  path: '/statements/prices/clients',
  permission: 'billing:read',
  input: z.object(pageInput(25)),
  output: pageOutput(clientPriceSchema.extend({ clientName: z.string(), itemName: z.string() })),
  topics: ['statements', 'clients', 'pricing'],
});

export const setClientPrice = defineOperation({
  id: 'setClientPrice',
  summary: "Override an item's price for one client",
  method: 'PUT',
  path: '/statements/prices/clients',
  permission: 'billing:manage',
  input: z.object({
    clientId: clientIdSchema,
    itemId,
    price: z.string().max(40).nullable().describe('Null returns the client to the list price'),
    currency: currencySchema.optional().describe("The item's, unless given"),
  }),
  output: z.object({}),
  topics,
});

export const setExchangeRate = defineOperation({
  id: 'setExchangeRate',
  summary: "Set the rate that turns Starlink's cost into a selling currency, for margin only",
  method: 'PUT',
  path: '/statements/prices/rates',
  permission: 'billing:manage',
  input: z.object({
    from: currencySchema,
    to: currencySchema,
    rate: amountSchema
      .refine((rate) => Number(rate) > 0, 'The rate must be above 0')
      .nullable()
      .describe('Units of `to` for one of `from`. Null removes the rate'),
  }),
  output: z.object({}),
  topics,
});

export const attachmentSchema = z.object({
  serviceLineNumber: z.string(),
  clientId: z.string().describe('Who had the line when it was attached. Nobody else is charged'),
  itemId: z.string(),
  itemName: z.string(),
  billing: z.enum(['monthly', 'one_off']),
  firstDay: z.string(),
  lastDay: z.string().nullable(),
  quantity: z.int(),
  replacesPlan: z.boolean(),
});
export type Attachment = z.infer<typeof attachmentSchema>;

export const listAttachments = defineOperation({
  id: 'listAttachments',
  summary: 'Price-list items attached to lines, newest first',
  method: 'GET',
  path: '/statements/attachments',
  permission: 'billing:read',
  input: z.object(pageInput(25)),
  output: pageOutput(
    attachmentSchema.extend({ nickname: z.string().nullable(), clientName: z.string() }),
  ),
  topics: ['statements', 'clients'],
});

const MAX_LINES_PER_ATTACH = 100;

export const attachItem = defineOperation({
  id: 'attachItem',
  summary: 'Attach a price-list item to lines, with a result per line. A repeat adds nothing',
  method: 'POST',
  path: '/statements/attachments',
  permission: 'billing:manage',
  input: z.object({
    itemId,
    serviceLineNumbers: z.array(lineNumberSchema).min(1).max(MAX_LINES_PER_ATTACH),
    firstDay: dateSchema,
    quantity: z.int().min(1).max(999).default(1).describe('For a one-off item'),
    replacesPlan: z.boolean().default(false).describe("A monthly item in place of the plan's"),
  }),
  output: z.object({
    results: z.array(z.object({ serviceLineNumber: z.string(), error: z.string().nullable() })),
  }),
  topics,
});

const ofAttachment = z.object({
  serviceLineNumber: lineNumberSchema,
  itemId,
  firstDay: dateSchema,
});

export const endAttachment = defineOperation({
  id: 'endAttachment',
  summary: 'Set the last day on which a monthly item is charged',
  method: 'PATCH',
  path: '/statements/attachments/{serviceLineNumber}/{itemId}/{firstDay}',
  permission: 'billing:manage',
  input: ofAttachment.extend({ lastDay: dateSchema }),
  output: z.object({}),
  topics,
});

export const removeAttachment = defineOperation({
  id: 'removeAttachment',
  summary: 'Remove an item that was attached by mistake. What it was billed is credited',
  method: 'DELETE',
  path: '/statements/attachments/{serviceLineNumber}/{itemId}/{firstDay}',
  permission: 'billing:manage',
  input: ofAttachment,
  output: z.object({}),
  topics,
});

export const priceOperations = [
  getStatementPrices,
  setDefaultItem,
  listClientPrices,
  setClientPrice,
  setExchangeRate,
  listAttachments,
  attachItem,
  endAttachment,
  removeAttachment,
];

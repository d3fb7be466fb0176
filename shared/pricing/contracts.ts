import Big from 'big.js';
import * as z from 'zod';
import { defineOperation } from '#shared/api/operation';
import { amountSchema, currencySchema, decimalsOf } from '#shared/money/money';

export const productTypeSchema = z.enum(['Products', 'Services'], 'Please select a product type');

const CURRENCIES = new Set(Intl.supportedValuesOf('currency'));

const itemFields = {
  productType: productTypeSchema,
  name: z
    .string('Product name is required')
    .trim()
    .min(1, 'Product name is required')
    .max(100, 'Name must be 100 characters or less'),
  description: z
    .string()
    .trim()
    .max(500, 'Description must be 500 characters or less')
    .nullable()
    .default(null),
  price: z
    .string('Give the price as text, such as "12.50"')
    .trim()
    .refine((price) => !price.startsWith('-'), 'Price must be 0 or greater')
    .pipe(amountSchema),
  currency: currencySchema.refine((code) => CURRENCIES.has(code), 'This is not a known currency'),
  billing: z.enum(['monthly', 'one_off']).default('monthly'),
  active: z.boolean().default(true),
};

/** A price is refused, not rounded, where the currency cannot express it. */
function checkDecimals(item: { price: string; currency: string }, context: z.RefinementCtx) {
  if (!CURRENCIES.has(item.currency) || !amountSchema.safeParse(item.price).success) return;
  const decimals = decimalsOf(item.currency);
  if (new Big(item.price).round(decimals).eq(item.price)) return;
  const allowed = decimals === 0 ? 'no decimals' : `at most ${decimals} decimals`;
  const message = `A price in ${item.currency} has ${allowed}`;
  context.addIssue({ code: 'custom', path: ['price'], message });
}

export const priceItemInputSchema = z.object(itemFields).superRefine(checkDecimals);

export const priceItemSchema = z.object({
  itemId: z.string(),
  productType: productTypeSchema,
  name: z.string(),
  description: z.string().nullable(),
  price: amountSchema,
  currency: z.string(),
  billing: itemFields.billing.unwrap(),
  active: z.boolean(),
  version: z.int(),
  createdAt: z.string(),
  updatedAt: z.string(),
});
export type PriceItem = z.infer<typeof priceItemSchema>;

const itemId = z.string().min(1).max(64);

export const listPriceItems = defineOperation({
  id: 'listPriceItems',
  summary: 'The whole price list, by type and name',
  method: 'GET',
  path: '/pricing/items',
  permission: 'pricing:read',
  input: z.object({}),
  output: z.object({ items: z.array(priceItemSchema) }),
  topics: ['pricing'],
});

export const createPriceItem = defineOperation({
  id: 'createPriceItem',
  summary: 'Add a product or service to the price list',
  method: 'POST',
  path: '/pricing/items',
  permission: 'pricing:manage',
  input: priceItemInputSchema,
  output: priceItemSchema,
  status: 201,
  topics: ['pricing'],
});

export const updatePriceItem = defineOperation({
  id: 'updatePriceItem',
  summary: 'Replace an item of the price list',
  method: 'PUT',
  path: '/pricing/items/{itemId}',
  permission: 'pricing:manage',
  input: z
    .object({
      itemId,
      version: z.int().optional().describe('If given, the item must not have changed since'),
      ...itemFields,
    })
    .superRefine(checkDecimals),
  output: priceItemSchema,
  topics: ['pricing'],
});

export const deletePriceItem = defineOperation({
  id: 'deletePriceItem',
  summary: 'Delete an item of the price list',
  method: 'DELETE',
  path: '/pricing/items/{itemId}',
  permission: 'pricing:manage',
  input: z.object({ itemId }),
  output: z.object({}),
  topics: ['pricing'],
});

export const getPriceItemUses = defineOperation({
  id: 'getPriceItemUses',
  summary: 'What an item prices. Deleting it, or changing its billing, leaves that unpriced',
  method: 'GET',
  path: '/pricing/items/{itemId}/uses',
  permission: 'pricing:read',
  input: z.object({ itemId }),
  output: z.object({
    products: z.array(z.string()).describe('The Starlink products that it is the price of'),
    clientPriceCount: z.int(),
    lineCount: z.int(),
    formerLineCount: z.int().describe('Lines on which it has ended, which may not be billed yet'),
  }),
  topics: ['pricing', 'statements'],
});

export const pricingOperations = [
  getPriceItemUses,
  listPriceItems,
  createPriceItem,
  updatePriceItem,
  deletePriceItem,
];

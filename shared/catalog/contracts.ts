import * as z from 'zod';
import { accountNumberSchema } from '#shared/accounts/contracts';
import { pageInput, pageOutput } from '#shared/api/lists';
import { defineOperation } from '#shared/api/operation';
import { lineNumberSchema } from '#shared/fleet/ids';
import { jobSchema } from '#shared/jobs/job';
import { shownSchema } from '#shared/line-commands/plan';
import { linePackageSchema, timingSchema } from './package-change';
import { productIdSchema, productSchema, recurringBlocksSchema } from './product';

const isMobile = z.boolean().nullable().describe('Null until a line on it has reported usage');
const order = z.enum(['asc', 'desc']).default('asc');

const listedProductSchema = productSchema.extend({ isMobile });
export type ListedProduct = z.infer<typeof listedProductSchema>;

export const productSortSchema = z.enum(['type', 'name', 'price']);

export const listProducts = defineOperation({
  id: 'listProducts',
  summary: 'The data packages that Starlink offers: mobile ones first, then by price',
  method: 'GET',
  path: '/products',
  permission: 'billing:read',
  input: z.object({
    accountNumber: accountNumberSchema.optional(),
    sort: productSortSchema.default('type'),
    order,
  }),
  output: z.object({ items: z.array(listedProductSchema), syncs: z.array(jobSchema) }),
  topics: ['catalog', 'jobs'],
});

export const syncProducts = defineOperation({
  id: 'syncProducts',
  summary: "Reread every account's data packages from Starlink, or join the running sync",
  method: 'POST',
  path: '/products/sync',
  permission: 'billing:manage',
  input: z.object({}),
  output: z.object({ syncs: z.array(jobSchema) }),
  status: 202,
  topics: ['jobs'],
});

const nextBillDate = z.string().nullable().describe("Null until the line's usage has been synced");

const lineProductSchema = z.object({
  serviceLineNumber: z.string(),
  accountNumber: z.string(),
  nickname: z.string().nullable(),
  active: z.boolean(),
  endDate: z.string().nullable(),
  productId: z.string(),
  productName: z.string().nullable(),
  overageName: z.string().nullable(),
  isMobile,
  currency: z.string().nullable(),
  pending: z
    .object({ productId: z.string(), productName: z.string().nullable(), date: nextBillDate })
    .nullable()
    .describe('A change that waits for the next bill date'),
});
export type LineProduct = z.infer<typeof lineProductSchema>;

export const lineProductSortSchema = z.enum([
  'nickname',
  'serviceLineNumber',
  'productId',
  'overageName',
  'isMobile',
  'active',
  'currency',
]);

export const listLineProducts = defineOperation({
  id: 'listLineProducts',
  summary: 'The data package of each service line',
  method: 'GET',
  path: '/line-products',
  permission: 'service:read',
  input: z.object({ ...pageInput(10), sort: lineProductSortSchema.default('nickname'), order }),
  output: pageOutput(lineProductSchema),
  // The end of a usage round, under `jobs`, and not each of its batches.
  topics: ['lines', 'catalog', 'jobs'],
});

export const getLinePackage = defineOperation({
  id: 'getLinePackage',
  summary: "A line's package and recurring data blocks, read from Starlink",
  method: 'GET',
  path: '/lines/{serviceLineNumber}/package',
  permission: 'service:read',
  input: z.object({ serviceLineNumber: lineNumberSchema }),
  output: linePackageSchema.extend({
    nextBillDate,
    product: productSchema.nullable().describe('Null where Starlink has never listed it'),
  }),
  topics: [],
});

export const changePackage = defineOperation({
  id: 'changePackage',
  summary: "Change a line's package or recurring data blocks. Starlink charges for it",
  method: 'PUT',
  path: '/lines/{serviceLineNumber}/package',
  permission: 'service:buy',
  input: z.object({
    serviceLineNumber: lineNumberSchema,
    productId: productIdSchema,
    recurringDataBlocks: recurringBlocksSchema.describe('All that the line is to have'),
    applies: timingSchema.describe('What the buyer was told. Refused if it is no longer true'),
    changeId: z.uuid().describe('A repeat with the same id is never sent to Starlink again'),
    shown: shownSchema.optional(),
  }),
  output: z.object({ applies: timingSchema }),
  topics: ['lines', 'catalog'],
});

export const catalogOperations = [
  listProducts,
  syncProducts,
  listLineProducts,
  getLinePackage,
  changePackage,
];

import * as z from 'zod';
import { accountNumberSchema } from '#shared/accounts/contracts';
import { defineOperation } from '#shared/api/operation';
import { jobSchema } from '#shared/jobs/job';
import { productSchema } from './product';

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
  permission: 'billing:manage',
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

export const catalogOperations = [listProducts, syncProducts];

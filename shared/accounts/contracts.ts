import * as z from 'zod';
import { defineOperation } from '#shared/api/operation';

export const accountNumberSchema = z.string().trim().toUpperCase().max(64);

export const accountSchema = z.object({
  accountNumber: z.string(),
  name: z.string().nullable(),
  regionCode: z.string().nullable(),
  suspensions: z.array(z.string()),
  credentialsSavedAt: z.string(),
  /** When the last complete fleet sync ended. */
  syncedAt: z.string().nullable(),
});
export type Account = z.infer<typeof accountSchema>;

export const credentialsInputSchema = z.object({
  clientId: z
    .string('Client ID is required')
    .trim()
    .min(1, 'Client ID is required')
    .max(200, 'Client ID must be 200 characters or less'),
  clientSecret: z
    .string('API Key is required')
    .trim()
    .min(1, 'API Key is required')
    .max(500, 'API Key must be 500 characters or less'),
  accountNumber: accountNumberSchema.nullish(),
});

const productsProblem = z
  .string()
  .nullable()
  .describe('Why Starlink refuses this account its product list, if it does');

export const connectAccount = defineOperation({
  id: 'connectAccount',
  summary: 'Check Starlink credentials, save them and start the first syncs',
  method: 'POST',
  path: '/accounts',
  permission: 'accounts:manage',
  input: credentialsInputSchema,
  output: accountSchema.extend({ productsProblem }),
  status: 201,
  topics: ['accounts'],
});

export const listAccounts = defineOperation({
  id: 'listAccounts',
  summary: 'The connected Starlink accounts',
  method: 'GET',
  path: '/accounts',
  permission: 'fleet:read',
  input: z.object({}),
  output: z.object({ items: z.array(accountSchema) }),
  topics: ['accounts', 'jobs', 'lines'],
});

export const testAccount = defineOperation({
  id: 'testAccount',
  summary: "Sign in to Starlink afresh with an account's saved credentials",
  method: 'POST',
  path: '/accounts/{accountNumber}/test',
  permission: 'accounts:manage',
  input: z.object({ accountNumber: accountNumberSchema }),
  output: z.object({
    problem: z.string().nullable().describe('Why Starlink refused them; null if they work'),
    productsProblem,
  }),
  topics: [],
});

export const accountOperations = [connectAccount, listAccounts, testAccount];

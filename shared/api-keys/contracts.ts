import * as z from 'zod';
import { scopeSchema } from '#shared/access/scopes';
import { pageInput, pageOutput } from '#shared/api/lists';
import { defineOperation } from '#shared/api/operation';
import { clientIdSchema } from '#shared/clients/contracts';

export const DEFAULT_KEY_DAYS = 365;
export const DEFAULT_CALLS_PER_MINUTE = 300;

const apiKeySchema = z.object({
  keyId: z.string(),
  name: z.string(),
  scopes: z.array(scopeSchema),
  clientId: z.string().nullable().describe('Null for a key of the whole organisation'),
  clientName: z.string().nullable(),
  makerName: z.string(),
  state: z
    .enum(['active', 'expired', 'suspended'])
    .describe('`suspended` while its maker is disabled, or may no longer have such a key'),
  callsPerMinute: z.int(),
  createdAt: z.string(),
  expiresAt: z.string().nullable(),
  lastUsedAt: z.string().nullable().describe('To the minute'),
});
export type ApiKey = z.infer<typeof apiKeySchema>;

export const createApiKey = defineOperation({
  id: 'createApiKey',
  summary: 'Make an API key. Its secret is in this reply and nowhere else',
  method: 'POST',
  path: '/api-keys',
  permission: 'keys:manage',
  input: z.strictObject({
    name: z
      .string('Give the key a name')
      .trim()
      .min(1, 'Give the key a name')
      .max(100, 'The name must be 100 characters or less'),
    scopes: z.array(scopeSchema).min(1, 'Choose at least one scope').max(20),
    clientId: clientIdSchema.nullish().describe('Without it, the key is for the organisation'),
    expiresAt: z.iso
      .datetime({ offset: true })
      .nullish()
      .describe(`In ${DEFAULT_KEY_DAYS} days, unless given. Null is never`),
    callsPerMinute: z
      .int('Enter a whole number of calls')
      .min(1, 'Allow at least 1 call a minute')
      .max(1200, 'A key can make at most 1,200 calls a minute')
      .default(DEFAULT_CALLS_PER_MINUTE),
  }),
  output: apiKeySchema.extend({ secret: z.string().describe('Send it as a bearer token') }),
  status: 201,
  topics: ['api-keys'],
});

export const listApiKeys = defineOperation({
  id: 'listApiKeys',
  summary: 'The API keys that the caller may revoke, newest first, searched by name',
  method: 'GET',
  path: '/api-keys',
  permission: 'keys:read',
  input: z.object(pageInput(100)),
  output: pageOutput(apiKeySchema),
  topics: ['api-keys', 'users'],
});

export const revokeApiKey = defineOperation({
  id: 'revokeApiKey',
  summary: 'Revoke an API key. Its next call is refused, and its batches stop',
  method: 'DELETE',
  path: '/api-keys/{keyId}',
  permission: 'keys:manage',
  input: z.object({ keyId: z.string().min(1).max(64) }),
  output: z.object({}),
  topics: ['api-keys'],
});

export const apiKeyOperations = [listApiKeys, createApiKey, revokeApiKey];

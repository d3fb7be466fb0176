import * as z from 'zod';
import { pageInput, pageOutput } from '#shared/api/lists';
import { defineOperation } from '#shared/api/operation';
import { clientIdSchema } from '#shared/clients/contracts';
import { eventSchema, eventTypeSchema } from '#shared/events/event';

const idSchema = z.string().min(1).max(64);
const ofWebhook = z.object({ webhookId: idSchema });
const ofMessage = ofWebhook.extend({ messageId: idSchema });

const typesSchema = z.array(eventTypeSchema).min(1, 'Choose at least one event').max(100);
const addressSchema = z.string('Enter an https address').trim().max(1000);

export const listEvents = defineOperation({
  id: 'listEvents',
  summary: "The caller's events of the last 30 days, oldest first. Go on while `hasMore` is true",
  method: 'GET',
  path: '/events',
  permission: 'lines:read',
  input: z.object({
    after: z.int().min(0).default(0).describe('The `nextAfter` of the last reply'),
    limit: z.int().min(1).max(1000).default(100),
  }),
  output: z.object({
    items: z.array(eventSchema),
    nextAfter: z.int(),
    hasMore: z.boolean().describe('May be true of a page with no items'),
    hasExpired: z.boolean().describe('Some events after `after` are no longer kept'),
  }),
  topics: [],
});

export const webhookSchema = z.object({
  webhookId: z.string(),
  address: z.string(),
  clientId: z.string().nullable().describe("Null for the organisation's, which hears of all"),
  types: z.array(eventTypeSchema),
  createdAt: z.string(),
});

const listedWebhookSchema = webhookSchema.extend({
  clientName: z.string().nullable(),
  hasWaiting: z.boolean().describe('Some messages are yet to be delivered'),
  error: z
    .string()
    .nullable()
    .describe('Why nothing is sent, or why the last attempt failed while messages wait'),
});
export type ListedWebhook = z.infer<typeof listedWebhookSchema>;

export const listEventWebhooks = defineOperation({
  id: 'listEventWebhooks',
  summary: 'The addresses that events are sent to',
  method: 'GET',
  path: '/webhooks',
  permission: 'system:manage',
  input: z.object(pageInput(25)),
  output: pageOutput(listedWebhookSchema),
  topics: ['webhooks', 'clients'],
});

export const addEventWebhook = defineOperation({
  id: 'addEventWebhook',
  summary: 'Send each new event to a public https address. Only this reply holds the secret',
  method: 'POST',
  path: '/webhooks',
  permission: 'system:manage',
  input: z.object({
    address: addressSchema,
    clientId: clientIdSchema.nullable().default(null).describe("Only this client's events"),
    types: typesSchema.optional().describe('All that the caller may read, if left out'),
  }),
  output: webhookSchema.extend({ signingSecret: z.string() }),
  status: 201,
  topics: ['webhooks'],
});

export const updateEventWebhook = defineOperation({
  id: 'updateEventWebhook',
  summary: "Change a webhook's address or events. Waiting messages go to the new address",
  method: 'PATCH',
  path: '/webhooks/{webhookId}',
  permission: 'system:manage',
  input: ofWebhook.extend({ address: addressSchema.optional(), types: typesSchema.optional() }),
  output: webhookSchema,
  topics: ['webhooks'],
});

export const removeEventWebhook = defineOperation({
  id: 'removeEventWebhook',
  summary: 'Stop sending events to an address, waiting ones included',
  method: 'DELETE',
  path: '/webhooks/{webhookId}',
  permission: 'system:manage',
  input: ofWebhook,
  output: z.object({}),
  topics: ['webhooks'],
});

export const messageSchema = z.object({
  webhookId: z.string(),
  messageId: z.string(),
  eventId: z.string(),
  type: z.string(),
  body: z.string().describe('The JSON that is sent'),
  createdAt: z.string(),
  status: z.enum(['pending', 'delivered', 'failed']),
  nextAttemptAt: z.string().nullable().describe('The earliest time. Null unless pending'),
  attempts: z
    .array(z.object({ at: z.string(), error: z.string().nullable() }))
    .describe('The last 30, oldest first. `error` is null for a success'),
});
export type WebhookMessage = z.infer<typeof messageSchema>;

export const listWebhookMessages = defineOperation({
  id: 'listWebhookMessages',
  summary: "A webhook's messages of the last 30 days with their attempts, newest first",
  method: 'GET',
  path: '/webhooks/{webhookId}/messages',
  permission: 'system:manage',
  input: ofWebhook.extend({
    limit: z.int().min(1).max(200).default(25),
    cursor: z
      .string()
      .regex(/^\d{16}[\w-]{0,48}$/, 'Use the nextCursor of an earlier page')
      .optional(),
  }),
  output: z.object({
    webhook: webhookSchema,
    items: z.array(messageSchema),
    nextCursor: z.string().nullable(),
  }),
  topics: ['webhooks'],
});

export const replayWebhookMessage = defineOperation({
  id: 'replayWebhookMessage',
  summary: 'Send a message again within a minute, under the same id, with a new set of retries',
  method: 'POST',
  path: '/webhooks/{webhookId}/messages/{messageId}/replay',
  permission: 'system:manage',
  input: ofMessage,
  output: messageSchema,
  status: 202,
  topics: ['webhooks'],
});

export const testEventWebhook = defineOperation({
  id: 'testEventWebhook',
  summary: 'Send a message of the type `test` within a minute',
  method: 'POST',
  path: '/webhooks/{webhookId}/test',
  permission: 'system:manage',
  input: ofWebhook,
  output: messageSchema,
  status: 202,
  topics: ['webhooks'],
});

export const webhookOperations = [
  listEvents,
  listEventWebhooks,
  addEventWebhook,
  updateEventWebhook,
  removeEventWebhook,
  listWebhookMessages,
  replayWebhookMessage,
  testEventWebhook,
];

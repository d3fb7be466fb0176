import * as z from 'zod';
import { pageInput, pageOutput } from '#shared/api/lists';
import { defineOperation } from '#shared/api/operation';
import { lineNumberSchema } from '#shared/fleet/ids';
import { noticeKindSchema, webhookFormatSchema } from './notice';

const channelSchema = z.enum(['email', 'webhook']);
const idSchema = z.string().min(1).max(64);
const recipientInput = z.object({ recipientId: idSchema });

export const DEFAULT_OFFLINE_MINUTES = 10;

const MINUTES_RANGE = 'Enter whole minutes, from 5 to 1,440';
const choiceFields = {
  kinds: z.array(noticeKindSchema).min(1, 'Choose at least one kind of notice').max(5),
  offlineMinutes: z.int(MINUTES_RANGE).min(5, MINUTES_RANGE).max(1440, MINUTES_RANGE),
};

const newRecipientFields = {
  clientId: idSchema.nullable().default(null).describe('Null for staff, who hear of every line'),
  kinds: choiceFields.kinds.optional().describe('Every kind that applies, if left out'),
  offlineMinutes: choiceFields.offlineMinutes.default(DEFAULT_OFFLINE_MINUTES),
};

export const recipientSchema = z.object({
  recipientId: z.string(),
  channel: channelSchema,
  address: z.string().describe("Only admins see a webhook's path, which may hold a token"),
  clientId: z.string().nullable(),
  format: webhookFormatSchema.optional(),
  ...choiceFields,
  createdAt: z.string(),
});
export type Recipient = z.infer<typeof recipientSchema>;

const listedRecipientSchema = recipientSchema.extend({ clientName: z.string().nullable() });
export type ListedRecipient = z.infer<typeof listedRecipientSchema>;

export const listRecipients = defineOperation({
  id: 'listRecipients',
  summary: 'Who receives notices: staff first, then by client',
  method: 'GET',
  path: '/notices/recipients',
  permission: 'configs:read',
  input: z.object(pageInput(25)),
  output: pageOutput(listedRecipientSchema).extend({ canSendMail: z.boolean() }),
  topics: ['alerts', 'clients'],
});

export const addEmailRecipient = defineOperation({
  id: 'addEmailRecipient',
  summary: 'Send notices to an e-mail address',
  method: 'POST',
  path: '/notices/recipients',
  permission: 'configs:manage',
  input: z.object({
    address: z
      .string('Enter an e-mail address')
      .trim()
      .toLowerCase()
      .max(254)
      .regex(z.regexes.email, 'Enter an e-mail address'),
    ...newRecipientFields,
  }),
  output: recipientSchema,
  status: 201,
  topics: ['alerts'],
});

export const addWebhook = defineOperation({
  id: 'addWebhook',
  summary: 'Send notices to a public https address. Only this reply holds the signing secret',
  method: 'POST',
  path: '/notices/webhooks',
  permission: 'system:manage',
  input: z.object({
    address: z.string('Enter an https address').trim().max(1000),
    format: webhookFormatSchema
      .optional()
      .describe(
        "If left out, a chat service's own address gets its format, and any other gets JSON",
      ),
    ...newRecipientFields,
  }),
  output: recipientSchema.extend({ signingSecret: z.string() }),
  status: 201,
  topics: ['alerts'],
});

export const updateRecipient = defineOperation({
  id: 'updateRecipient',
  summary: 'Change what a recipient is told. A field left out stays. A webhook needs an admin',
  method: 'PUT',
  path: '/notices/recipients/{recipientId}',
  permission: 'configs:manage',
  input: recipientInput.extend(z.object(choiceFields).partial().shape),
  output: recipientSchema,
  topics: ['alerts'],
});

export const removeRecipient = defineOperation({
  id: 'removeRecipient',
  summary: 'Stop sending to a recipient. A webhook needs an admin',
  method: 'DELETE',
  path: '/notices/recipients/{recipientId}',
  permission: 'configs:manage',
  input: recipientInput,
  output: z.object({}),
  topics: ['alerts'],
});

export const deliverySchema = z.object({
  deliveryId: z.string(),
  recipientId: z.string(),
  channel: channelSchema,
  to: z.string().describe("An e-mail address, or a webhook's origin"),
  subject: z.string(),
  noticeCount: z.int(),
  status: z.enum(['pending', 'delivered', 'failed', 'cancelled']),
  attempts: z.int(),
  error: z.string().nullable(),
  createdAt: z.string(),
  lastAttemptAt: z.string().nullable(),
});
export type Delivery = z.infer<typeof deliverySchema>;

export const sendTestNotice = defineOperation({
  id: 'sendTestNotice',
  summary: 'Queue a test message, sent within a minute. A webhook needs an admin',
  method: 'POST',
  path: '/notices/recipients/{recipientId}/test',
  permission: 'configs:manage',
  input: recipientInput,
  output: deliverySchema,
  status: 202,
  topics: ['alerts'],
});

export const listDeliveries = defineOperation({
  id: 'listDeliveries',
  summary: 'The digests of the last 30 days, newest first',
  method: 'GET',
  path: '/notices/deliveries',
  permission: 'configs:read',
  input: z.object({
    limit: z.int().min(1).max(1000).default(25),
    cursor: z
      .string()
      .regex(/^\d{13}-[\da-f-]{36}$/, 'Use the nextCursor of an earlier page')
      .optional(),
  }),
  output: z.object({ items: z.array(deliverySchema), nextCursor: z.string().nullable() }),
  topics: ['alerts'],
});

export const getDelivery = defineOperation({
  id: 'getDelivery',
  summary: 'One digest, with its text',
  method: 'GET',
  path: '/notices/deliveries/{deliveryId}',
  permission: 'configs:read',
  input: z.object({ deliveryId: idSchema }),
  output: deliverySchema.extend({ text: z.string() }),
  topics: ['alerts'],
});

export const muteSchema = z.object({
  serviceLineNumber: z.string(),
  until: z.string(),
  mutedBy: z.string(),
});
export type Mute = z.infer<typeof muteSchema>;

const listedMuteSchema = muteSchema.extend({ nickname: z.string().nullable() });
export type ListedMute = z.infer<typeof listedMuteSchema>;

const lineInput = z.object({ serviceLineNumber: lineNumberSchema });

export const listMutes = defineOperation({
  id: 'listMutes',
  summary: 'Muted lines, the first to end first',
  method: 'GET',
  path: '/notices/mutes',
  permission: 'fleet:read',
  input: z.object(pageInput(25)),
  output: pageOutput(listedMuteSchema),
  topics: ['alerts'],
});

export const getMute = defineOperation({
  id: 'getMute',
  summary: "Whether a line's notices are muted",
  method: 'GET',
  path: '/lines/{serviceLineNumber}/mute',
  permission: 'fleet:read',
  input: lineInput,
  output: z.object({ mute: muteSchema.nullable() }),
  topics: ['alerts'],
});

export const muteLine = defineOperation({
  id: 'muteLine',
  summary: 'Tell nobody about a line until a time, at most a year ahead',
  method: 'PUT',
  path: '/lines/{serviceLineNumber}/mute',
  permission: 'fleet:manage',
  input: lineInput.extend({
    until: z.iso.datetime({ offset: true, error: 'Enter a date and time' }),
  }),
  output: muteSchema,
  topics: ['alerts'],
});

export const unmuteLine = defineOperation({
  id: 'unmuteLine',
  summary: "End a line's mute",
  method: 'DELETE',
  path: '/lines/{serviceLineNumber}/mute',
  permission: 'fleet:manage',
  input: lineInput,
  output: z.object({}),
  topics: ['alerts'],
});

export const noticeOperations = [
  listRecipients,
  addEmailRecipient,
  addWebhook,
  updateRecipient,
  removeRecipient,
  sendTestNotice,
  listDeliveries,
  getDelivery,
  listMutes,
  getMute,
  muteLine,
  unmuteLine,
];

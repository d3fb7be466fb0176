import * as z from 'zod';
import { webhookSchema } from '#shared/webhooks/contracts';
import { defineEntity } from '../platform/entity';

const storedWebhookSchema = webhookSchema.extend({
  /** The log's last number when it was added: it gets what follows. */
  after: z.int(),
  /** The API key that saved it last, if a key did. */
  keyId: z.string().optional(),
});
export type Webhook = z.infer<typeof storedWebhookSchema>;

export const webhooks = defineEntity({
  name: 'Event webhook',
  pk: 'EVENT_WEBHOOKS',
  sk: '{webhookId}',
  schema: storedWebhookSchema,
  bound: 'One address, and each type of event once',
});

/** Apart from the webhook, so that no list or audit row can pick it up. */
export const secrets = defineEntity({
  name: "Event webhook's signing secret",
  pk: 'EVENT_WEBHOOK_SECRETS',
  sk: '{webhookId}',
  schema: z.object({ secret: z.string() }),
  bound: 'One secret',
});

export const cursor = defineEntity({
  name: 'Last event turned into webhook messages',
  pk: 'WEBHOOK_CURSOR',
  sk: 'CURSOR',
  schema: z.object({ after: z.int() }),
  bound: 'One number',
});

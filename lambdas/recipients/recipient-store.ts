import { createHash } from 'node:crypto';
import pMap from 'p-map';
import * as z from 'zod';
import { conflict, notFound } from '#shared/api/errors';
import { recipientSchema, type Recipient } from '#shared/notices/contracts';
import type { Write } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';
import { EXISTS, IS_NEW } from '../platform/tables';

const storedRecipientSchema = recipientSchema.extend({
  /** The API key that saved a webhook last, if a key did. */
  keyId: z.string().optional(),
});
export type StoredRecipient = z.infer<typeof storedRecipientSchema>;

const recipients = defineEntity({
  name: 'Recipient of notices',
  pk: 'NOTICE_RECIPIENTS',
  sk: '{recipientId}',
  schema: storedRecipientSchema,
  bound: 'Fixed fields',
});

const clientRecipients = defineEntity({
  name: "Pointer to a client's recipient",
  pk: 'CLIENT_RECIPIENTS',
  sk: '{clientId}#{recipientId}',
  schema: z.object({ clientId: z.string(), recipientId: z.string() }),
  onlyInKey: ['clientId', 'recipientId'],
  bound: 'Only its key',
});

function pointersTo({ clientId, recipientId }: Recipient) {
  return clientId === null ? [] : [{ clientId, recipientId }];
}

/** Release 0.1.0 writes no pointers, also after a rollback, so each deployment adds what is missing. */
export async function addMissingRecipientPointers(): Promise<void> {
  const stored = new Set((await clientRecipients.query({})).map((each) => each.recipientId));
  const missing = (await listRecipients()).filter(({ recipientId }) => !stored.has(recipientId));
  await clientRecipients.putAll(missing.flatMap(pointersTo));
}

/** Apart from the recipient, so that no list or audit row can pick it up. */
const secrets = defineEntity({
  name: "Webhook's signing secret",
  pk: 'WEBHOOK_SECRETS',
  sk: '{recipientId}',
  schema: z.object({ secret: z.string() }),
  bound: 'One secret',
});

/** Derived, so that one address cannot be added twice for the same lines. */
export function recipientIdOf({ address, clientId }: Pick<Recipient, 'address' | 'clientId'>) {
  return createHash('sha256').update(`${clientId} ${address}`).digest('hex').slice(0, 32);
}

/** The address as logs and audit rows show it: a webhook's path may hold a token. */
export function shownAddress({ channel, address }: Recipient): string {
  return channel === 'webhook' ? new URL(address).origin : address;
}

export function listRecipients(): Promise<Recipient[]> {
  return recipients.query({});
}

export async function recipientsOf(clientId: string): Promise<Recipient[]> {
  const pointers = await clientRecipients.query({ clientId });
  const found = await pMap(pointers, (each) => findRecipient(each.recipientId), {
    concurrency: 16,
  });
  return found.filter((recipient) => recipient !== null);
}

export async function hasRecipients(): Promise<boolean> {
  return (await recipients.query({}, { limit: 1 })).length > 0;
}

export function findRecipient(recipientId: string): Promise<StoredRecipient | null> {
  return recipients.get({ recipientId });
}

export async function readSigningSecret(recipientId: string): Promise<string> {
  const item = await secrets.get({ recipientId });
  if (!item) throw new Error('The webhook has no signing secret');
  return item.secret;
}

export function newRecipientWrites(recipient: StoredRecipient): Write[] {
  const message = 'This address already receives these notices';
  const isNew = { condition: IS_NEW, orElse: conflict(message, { address: message }) };
  return [
    recipients.toPut(recipient, isNew),
    ...pointersTo(recipient).map((pointer) => clientRecipients.toPut(pointer)),
  ];
}

export function signingSecretWrite(recipientId: string, secret: string): Write {
  return secrets.toPut({ recipientId, secret }, { condition: IS_NEW });
}

export function editedRecipientWrite(recipient: StoredRecipient): Write {
  return recipients.toPut(recipient, { condition: EXISTS, orElse: notFound('Recipient') });
}

export function recipientDeletions(recipient: Recipient): Write[] {
  const { recipientId } = recipient;
  return [
    recipients.toDelete({ recipientId }, { condition: EXISTS, orElse: notFound('Recipient') }),
    secrets.toDelete({ recipientId }),
    ...pointersTo(recipient).map((pointer) => clientRecipients.toDelete(pointer)),
  ];
}

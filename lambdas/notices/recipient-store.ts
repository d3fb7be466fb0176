import { createHash } from 'node:crypto';
import * as z from 'zod';
import { conflict, notFound } from '#shared/api/errors';
import { recipientSchema, type Recipient } from '#shared/notices/contracts';
import type { Write } from '../platform/dynamo';
import { EXISTS, IS_NEW, mainTable } from '../platform/tables';

const PARTITION = 'NOTICE_RECIPIENTS';

const keyOf = (recipientId: string) => ({ pk: PARTITION, sk: recipientId });

/** Apart from the recipient, so that no list or audit row can pick it up. */
const secretKeyOf = (recipientId: string) => ({ pk: 'WEBHOOK_SECRETS', sk: recipientId });

/** Derived, so that one address cannot be added twice for the same lines. */
export function recipientIdOf({ address, clientId }: Pick<Recipient, 'address' | 'clientId'>) {
  return createHash('sha256').update(`${clientId} ${address}`).digest('hex').slice(0, 32);
}

/** The address as logs and audit rows show it: a webhook's path may hold a token. */
export function shownAddress({ channel, address }: Recipient): string {
  return channel === 'webhook' ? new URL(address).origin : address;
}

export function listRecipients(): Promise<Recipient[]> {
  return mainTable.query({ pk: PARTITION }, recipientSchema);
}

export function findRecipient(recipientId: string): Promise<Recipient | null> {
  return mainTable.get(keyOf(recipientId), recipientSchema);
}

export async function readSigningSecret(recipientId: string): Promise<string> {
  const item = await mainTable.get(secretKeyOf(recipientId), z.object({ secret: z.string() }));
  if (!item) throw new Error('The webhook has no signing secret');
  return item.secret;
}

export function newRecipientWrite(recipient: Recipient): Write {
  const message = 'This address already receives these notices';
  return mainTable.toPut(
    { ...keyOf(recipient.recipientId), ...recipient },
    { condition: IS_NEW, orElse: conflict(message, { address: message }) },
  );
}

export function signingSecretWrite(recipientId: string, secret: string): Write {
  return mainTable.toPut({ ...secretKeyOf(recipientId), secret }, { condition: IS_NEW });
}

export function editedRecipientWrite(recipient: Recipient): Write {
  return mainTable.toPut(
    { ...keyOf(recipient.recipientId), ...recipient },
    { condition: EXISTS, orElse: notFound('Recipient') },
  );
}

export function recipientDeletions(recipientId: string): Write[] {
  return [
    mainTable.toDelete(keyOf(recipientId), { condition: EXISTS, orElse: notFound('Recipient') }),
    mainTable.toDelete(secretKeyOf(recipientId)),
  ];
}

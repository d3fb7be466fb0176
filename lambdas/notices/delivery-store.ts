import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { deliverySchema, type Delivery, type Recipient } from '#shared/notices/contracts';
import { DAY, SECOND, toIso } from '#shared/time/durations';
import { commit, type Write } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';
import { bytesSchema, packJson, unpackJson } from '../platform/packed-json';
import { ttlAt } from '../platform/tables';
import { countOf, digestSchema, subjectOf, type Digest } from './digest';
import { shownAddress } from '../recipients/recipient-store';

const KEPT_FOR = 30 * DAY;

const expiryOf = ({ createdAt }: Delivery) => Date.parse(createdAt) + KEPT_FOR;

const deliveries = defineEntity({
  name: 'Delivery of a digest',
  pk: 'NOTICE_DELIVERIES',
  sk: '{deliveryId}',
  schema: deliverySchema,
  expiry: { after: '30 days', at: expiryOf },
  bound: 'Fixed fields',
});

/** A copy of each pending delivery, so that a check never reads the log. */
const pending = defineEntity({
  name: 'Pending delivery of a digest',
  pk: 'NOTICE_OUTBOX',
  sk: '{deliveryId}',
  schema: deliverySchema,
  bound: 'Fixed fields',
});

const digests = defineEntity({
  name: 'Digest',
  pk: 'NOTICE_DIGEST#{deliveryId}',
  sk: 'DIGEST',
  schema: z.object({ packed: bytesSchema, ttl: z.number() }),
  expiry: { after: '30 days', at: ({ ttl }) => ttl * SECOND },
  bound: '1,000 notices, compressed',
});

function deliveryWrites(delivery: Delivery): Write[] {
  return [
    deliveries.toPut(delivery),
    delivery.status === 'pending' ? pending.toPut(delivery) : pending.toDelete(delivery),
  ];
}

export function newDelivery(recipient: Recipient, digest: Digest) {
  const now = Date.now();
  const delivery: Delivery = {
    deliveryId: `${now}-${randomUUID()}`,
    recipientId: recipient.recipientId,
    channel: recipient.channel,
    to: shownAddress(recipient),
    subject: subjectOf(digest),
    noticeCount: countOf(digest),
    status: 'pending',
    attempts: 0,
    error: null,
    createdAt: toIso(now),
    lastAttemptAt: null,
  };
  const content = { packed: packJson(digest), ttl: ttlAt(expiryOf(delivery)) };
  const digestWrite = digests.toPut({ deliveryId: delivery.deliveryId, ...content });
  return { delivery, writes: [...deliveryWrites(delivery), digestWrite] };
}

export function saveDelivery(delivery: Delivery): Promise<void> {
  return commit(deliveryWrites(delivery));
}

/** Oldest first. */
export function pendingDeliveries(): Promise<Delivery[]> {
  return pending.query({});
}

export function findDelivery(deliveryId: string): Promise<Delivery | null> {
  return deliveries.get({ deliveryId });
}

export async function findDigest(deliveryId: string): Promise<Digest | null> {
  const item = await digests.get({ deliveryId });
  return item && unpackJson(item.packed, digestSchema);
}

/** Newest first. The cursor is the first delivery of its page. */
export async function pageOfDeliveries(limit: number, cursor = '~') {
  const rows = await deliveries.query(
    {},
    { between: ['0', cursor], descending: true, limit: limit + 1 },
  );
  return { items: rows.slice(0, limit), nextCursor: rows[limit]?.deliveryId ?? null };
}

import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { deliverySchema, type Delivery, type Recipient } from '#shared/notices/contracts';
import { DAY, toIso } from '#shared/time/durations';
import { commit, type Write } from '../platform/dynamo';
import { bytesSchema, packJson, unpackJson } from '../platform/packed-json';
import { mainTable, ttlAt } from '../platform/tables';
import { countOf, digestSchema, subjectOf, type Digest } from './digest';
import { shownAddress } from './recipient-store';

const LOG = 'NOTICE_DELIVERIES';
const OUTBOX = 'NOTICE_OUTBOX';
const KEPT_FOR = 30 * DAY;

const digestKeyOf = (deliveryId: string) => ({ pk: `NOTICE_DIGEST#${deliveryId}`, sk: 'DIGEST' });
const expiryOf = ({ createdAt }: Delivery) => ttlAt(Date.parse(createdAt) + KEPT_FOR);

/** A pending delivery has a copy in the outbox, so that a check never reads the log. */
function deliveryWrites(delivery: Delivery): Write[] {
  const sk = delivery.deliveryId;
  return [
    mainTable.toPut({ pk: LOG, sk, ...delivery, ttl: expiryOf(delivery) }),
    delivery.status === 'pending'
      ? mainTable.toPut({ pk: OUTBOX, sk, ...delivery })
      : mainTable.toDelete({ pk: OUTBOX, sk }),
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
  const content = { packed: packJson(digest), ttl: expiryOf(delivery) };
  const digestWrite = mainTable.toPut({ ...digestKeyOf(delivery.deliveryId), ...content });
  return { delivery, writes: [...deliveryWrites(delivery), digestWrite] };
}

export function saveDelivery(delivery: Delivery): Promise<void> {
  return commit(deliveryWrites(delivery));
}

/** Oldest first. */
export function pendingDeliveries(): Promise<Delivery[]> {
  return mainTable.query({ pk: OUTBOX }, deliverySchema);
}

export function findDelivery(deliveryId: string): Promise<Delivery | null> {
  return mainTable.get({ pk: LOG, sk: deliveryId }, deliverySchema);
}

export async function findDigest(deliveryId: string): Promise<Digest | null> {
  const item = await mainTable.get(digestKeyOf(deliveryId), z.object({ packed: bytesSchema }));
  return item && unpackJson(item.packed, digestSchema);
}

/** Newest first. The cursor is the first delivery of its page. */
export async function pageOfDeliveries(limit: number, cursor = '~') {
  const rows = await mainTable.query(
    { pk: LOG, between: ['0', cursor], descending: true, limit: limit + 1 },
    deliverySchema,
  );
  return { items: rows.slice(0, limit), nextCursor: rows[limit]?.deliveryId ?? null };
}

import * as z from 'zod';
import type { Delivery, Recipient } from '#shared/notices/contracts';
import { DAY } from '#shared/time/durations';
import { groupBy } from '../platform/chunks';
import { defineEntity } from '../platform/entity';
import { subjectOf, type Digest } from './digest';

const KEPT_FOR = 400 * DAY;

const sentSchema = z.object({
  at: z.string(),
  deliveryId: z.string(),
  /** Whose recipient it reached. Null for one of staff's. */
  clientId: z.string().nullable(),
  to: z.string(),
  subject: z.string(),
});
export type SentNotice = z.infer<typeof sentSchema>;

const sentNotices = defineEntity({
  name: 'Notice that was delivered about a line, or to a client',
  pk: 'NOTICES_SENT#{about}#{id}',
  sk: '{at}#{deliveryId}',
  schema: sentSchema,
  expiry: { after: '400 days', at: ({ at }) => Date.parse(at) + KEPT_FOR },
  bound: 'An address and a subject',
});

/** For the timelines. A line's row says only what the digest said of that line. */
export function recordSent(delivery: Delivery, { clientId }: Recipient, digest: Digest) {
  const { deliveryId, to, lastAttemptAt, createdAt } = delivery;
  const sent = { at: lastAttemptAt ?? createdAt, deliveryId, clientId, to };
  const byLine = groupBy(digest.notices, (notice) => notice.serviceLineNumber);
  const ofLines = [...byLine].flatMap(([id, notices]) => {
    const subjects = notices.map((notice) => subjectOf({ notices: [notice], omitted: {} }));
    return id ? { ...sent, about: 'line', id, subject: [...new Set(subjects)].join('; ') } : [];
  });
  const isToClient = clientId !== null && digest.notices.length > 0;
  const ofClient = isToClient
    ? [{ ...sent, about: 'client', id: clientId, subject: subjectOf(digest) }]
    : [];
  return sentNotices.putAll([...ofLines, ...ofClient]);
}

/** Newest first. `between` is of `{at}#{deliveryId}`. */
export function listSent(
  about: 'line' | 'client',
  id: string,
  between: [string, string],
  limit: number,
): Promise<SentNotice[]> {
  return sentNotices.query({ about, id }, { between, descending: true, eventual: true, limit });
}

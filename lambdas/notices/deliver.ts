import pMap from 'p-map';
import { messageOf } from '#shared/api/errors';
import type { Delivery, Recipient } from '#shared/notices/contracts';
import { formatOf } from '#shared/notices/notice';
import { DAY, MINUTE, SECOND, toIso } from '#shared/time/durations';
import { hasLostItsKey, KEY_LOST } from '../api-keys/key-principal';
import { loadFleet } from '../lines/read-model';
import { groupBy } from '../platform/chunks';
import { log } from '../platform/log';
import { canSendMail, sendMail } from '../platform/mail';
import { setting } from '../platform/settings';
import { listDisabledAddresses } from '../users/user-directory';
import { chatMessage } from './chat';
import { findDigest, pendingDeliveries, saveDelivery } from './delivery-store';
import { countOf, subjectOf, textOf, type Digest } from './digest';
import { findRecipient, readSigningSecret } from '../recipients/recipient-store';
import { recordSent } from './sent-store';
import { isStillTheirs } from './still-theirs';
import { sendWebhook } from './webhook';

const GIVE_UP_AFTER = DAY;

function isDue({ attempts, lastAttemptAt }: Delivery): boolean {
  if (!lastAttemptAt) return true;
  // Half a minute early, as the next check comes a little under a minute after an attempt.
  const pause = Math.min(2 ** (attempts - 1), 15) * MINUTE - 30 * SECOND;
  return Date.now() - Date.parse(lastAttemptAt) >= pause;
}

async function stillTheirs(digest: Digest, { clientId }: Recipient): Promise<Digest> {
  if (clientId === null) return digest;
  const fleet = await loadFleet();
  const notices = digest.notices.filter((notice) => isStillTheirs(notice, clientId, fleet));
  return { ...digest, notices };
}

function whereToChoose({ clientId }: Recipient): string {
  const origin = setting('APP_ORIGIN');
  if (clientId === null) return `Choose who gets these notices: ${origin}/configs/notices`;
  return `Your team's managers choose who gets these notices: ${origin}/team?client=${clientId}&tab=notices`;
}

async function send(recipient: Recipient, delivery: Delivery, digest: Digest): Promise<void> {
  const { address, recipientId } = recipient;
  const subject = subjectOf(digest);
  if (recipient.channel === 'webhook') {
    const { deliveryId: id, createdAt, noticeCount } = delivery;
    const type = noticeCount === 0 ? 'test' : 'digest';
    const format = formatOf(recipient);
    const message =
      format === 'json'
        ? { address, body: JSON.stringify({ type, id, createdAt, subject, ...digest }) }
        : chatMessage(format, address, digest, `${setting('APP_ORIGIN')}/attention`);
    return sendWebhook({ ...message, secret: await readSigningSecret(recipientId), id });
  }
  if (!canSendMail()) throw new Error('The portal has no e-mail sender');
  return sendMail({
    to: address,
    subject: `${setting('BRAND_NAME')} Portal: ${subject}`,
    text: [
      textOf(digest),
      `See what needs attention now: ${setting('APP_ORIGIN')}/attention`,
      whereToChoose(recipient),
    ].join('\n\n'),
  });
}

async function attempt(delivery: Delivery, disabled: Set<string>): Promise<Delivery> {
  const { deliveryId, recipientId, createdAt, noticeCount } = delivery;
  const [recipient, stored] = await Promise.all([
    findRecipient(recipientId),
    findDigest(deliveryId),
  ]);
  if (!recipient) return { ...delivery, status: 'cancelled', error: 'The recipient was removed' };
  if (disabled.has(recipient.address)) {
    return { ...delivery, status: 'cancelled', error: 'The user with this address is disabled' };
  }
  if (await hasLostItsKey(recipient)) return { ...delivery, status: 'cancelled', error: KEY_LOST };
  if (!stored || Date.now() - Date.parse(createdAt) >= GIVE_UP_AFTER) {
    return { ...delivery, status: 'failed', error: delivery.error ?? 'Not sent within a day' };
  }
  const digest = await stillTheirs(stored, recipient);
  if (noticeCount > 0 && countOf(digest) === 0) {
    return { ...delivery, status: 'cancelled', error: 'Its lines have changed hands' };
  }

  const tried = { ...delivery, attempts: delivery.attempts + 1, lastAttemptAt: toIso(Date.now()) };
  try {
    await send(recipient, delivery, digest);
    // A notice that was sent must not be sent again for want of its place in a timeline.
    await recordSent(tried, recipient, digest).catch((error: unknown) =>
      log.warn('A notice is missing from the timelines', { deliveryId, error }),
    );
    return { ...tried, status: 'delivered', error: null };
  } catch (error) {
    log.warn('A notice was not delivered', { deliveryId, recipientId });
    return { ...tried, error: messageOf(error).slice(0, 300) || 'The connection failed' };
  }
}

/** Each recipient's go in order, so that "back online" never overtakes "down". Resolves to how many were tried. */
export async function deliverPending(until: number): Promise<number> {
  const pending = await pendingDeliveries();
  const hasMail = pending.some((delivery) => delivery.channel === 'email');
  const disabled = hasMail ? await listDisabledAddresses() : new Set<string>();
  const queues = groupBy(pending, (delivery) => delivery.recipientId);
  let tried = 0;
  const drain = async (queue: Delivery[]) => {
    for (const delivery of queue) {
      if (!isDue(delivery) || Date.now() > until) return;
      const outcome = await attempt(delivery, disabled);
      await saveDelivery(outcome);
      tried++;
      if (outcome.status === 'pending') return;
    }
  };
  // Receivers that have been failing go last, so that their time-outs hold nobody up.
  const ordered = [...queues.values()].sort(([a], [b]) => (a?.attempts ?? 0) - (b?.attempts ?? 0));
  await pMap(ordered, drain, { concurrency: 8, stopOnError: false });
  return tried;
}

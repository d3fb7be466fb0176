import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { may, userPrincipal } from '#shared/access/principal';
import { ASK_STATUSES, dataOf, messageSchema, titleOf, type AskMessage } from '#shared/asks/ask';
import { askPath } from '#shared/asks/path';
import { formatMoney } from '#shared/money/money';
import { OBSTACLES } from '#shared/purchases/limits';
import { DAY } from '#shared/time/durations';
import type { Profile } from '#shared/users/contracts';
import { requestJob } from '../jobs/job-queue';
import type { JobHandlers, RunOf } from '../jobs/job-runner';
import type { Write } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';
import { announce } from '../platform/events';
import { log } from '../platform/log';
import { canSendMail, sendMail } from '../platform/mail';
import { setting } from '../platform/settings';
import { listProfiles } from '../users/profile-store';
import { asks, canRead, termsFor, type StoredAsk } from './ask-store';

const TRIED_FOR = 2 * DAY;

const letterSchema = z.object({
  letterId: z.string(),
  askId: z.string(),
  message: messageSchema,
  authorId: z.string().nullable(),
  /** Users' ids. */
  sentTo: z.array(z.string()),
});
type Letter = z.infer<typeof letterSchema>;

const letters = defineEntity({
  name: 'News of a service request that is yet to be e-mailed',
  pk: 'ASK_MAIL',
  sk: '{letterId}',
  schema: letterSchema,
  bound: 'One message, and the ids of the admins or askers',
});

/** Commit it with the message, and then call `spreadNews`. */
export function letterWrite(askId: string, message: AskMessage, authorId: string | null): Write {
  const letterId = `${message.at}#${randomUUID()}`;
  return letters.toPut({ letterId, askId, message, authorId, sentTo: [] });
}

/** The job has a schedule too, so a lost wake-up only delays the e-mail. */
export async function spreadNews({ clientId, isInternal }: StoredAsk): Promise<void> {
  await announce(['asks', 'alerts'], { clientIds: isInternal ? [] : [clientId] });
  await requestJob({ kind: 'ask-mail' }).catch((error: unknown) =>
    log.warn('The e-mails of a service request wait for the schedule', { error }),
  );
}

/** Access is checked when sending, as someone may have left since they asked. */
function readersOf({ message, authorId }: Letter, ask: StoredAsk, users: Profile[]): Profile[] {
  return users.filter((user) => {
    const reader = userPrincipal(user);
    if (!user.enabled || user.userId === authorId || !canRead(reader, ask)) return false;
    const isForAdmins = message.side === 'asker';
    return ask.followerIds.includes(user.userId) || (isForAdmins && may(reader, 'requests:manage'));
  });
}

function wordingOf({ message }: Letter, ask: StoredAsk, reader: Profile) {
  const { status, author, text } = message;
  const isNew = status === 'open';
  const change = status ? ASK_STATUSES[status] : 'New reply';
  const { price, obstacle } = termsFor(userPrincipal(reader), ask);
  const facts = [
    `${titleOf(ask)}${ask.clientName ? ` (${ask.clientName})` : ''}`,
    ask.address && `Address: ${ask.address}`,
    ask.count && `Extra data: ${dataOf(ask)}`,
    ask.plan && `Plan: ${ask.plan.label}`,
    price && `Price before tax: ${formatMoney(price.amount, price.currency)}`,
    isNew && obstacle && OBSTACLES[obstacle],
    isNew && ask.verdict && `The portal found: ${ask.verdict.headline}`,
  ];
  const paragraphs = [
    facts.filter(Boolean).join('\n'),
    text && `${author}:\n${text}`,
    `Follow it and reply in the portal:\n${setting('APP_ORIGIN')}${askPath(ask.askId)}`,
  ];
  return {
    subject: `[${isNew ? 'New request' : change}] ${titleOf(ask)}`,
    text: paragraphs.filter(Boolean).join('\n\n'),
  };
}

/** False if someone is still to be told. One refused address holds up no other. */
async function deliver(letter: Letter, users: Profile[]): Promise<boolean> {
  const ask = await asks.get(letter);
  if (!ask) return true;
  const sentTo = [...letter.sentTo];
  const readers = readersOf(letter, ask, users);
  for (const reader of readers.filter((user) => !sentTo.includes(user.userId))) {
    try {
      await sendMail({ to: reader.email, ...wordingOf(letter, ask, reader) });
    } catch (error) {
      log.warn('An e-mail about a service request was not sent', { askId: ask.askId, error });
      continue;
    }
    sentTo.push(reader.userId);
    await letters.set(letter, { sentTo });
  }
  return readers.every(({ userId }) => sentTo.includes(userId));
}

async function sendLetters({ report }: RunOf<'ask-mail'>): Promise<void> {
  const tried = new Set<string>();
  // Read again at the end, as a letter written meanwhile joins this run and starts no other.
  for (;;) {
    const due = (await letters.query({})).filter(({ letterId }) => !tried.has(letterId));
    if (due.length === 0) return;
    const users = canSendMail() ? await listProfiles() : [];
    for (const [done, letter] of due.entries()) {
      await report({ label: 'Sending e-mails', done, total: due.length });
      tried.add(letter.letterId);
      const isStale = Date.parse(letter.message.at) < Date.now() - TRIED_FOR;
      if (isStale || (await deliver(letter, users))) await letters.delete(letter);
    }
  }
}

export const askJobs = { 'ask-mail': sendLetters } satisfies Partial<JobHandlers>;

import { conflict } from '#shared/api/errors';
import type { AskMessage } from '#shared/asks/ask';
import { toIso } from '#shared/time/durations';
import { auditWrite, type Actor } from '../audit/audit-log';
import { findClient } from '../clients/client-store';
import type { Line } from '../lines/line';
import { asks, asksIn, type StoredAsk } from './ask-store';
import { letterWrite, spreadNews } from './mail';

/** Every open request is read for Needs Attention, so one client cannot add without end. */
const MAX_OPEN = 100;

type Derived = 'status' | 'clientName' | 'askedBy' | 'createdAt' | 'updatedAt' | 'messages';
type Draft = Omit<StoredAsk, Derived | 'followerIds'> & { followerIds?: string[] };

export function siteOf({ serviceLineNumber, nickname, clientId }: Line) {
  return { serviceLineNumber, clientId, siteName: nickname ?? serviceLineNumber };
}

/** The request that was made under this id before, if there was one. */
export async function findRepeat({ askId, digest }: Pick<StoredAsk, 'askId' | 'digest'>) {
  const earlier = await asks.get({ askId });
  if (earlier && earlier.digest !== digest) {
    throw conflict('This was already requested with other details. Check your requests.');
  }
  return earlier;
}

async function checkRoom(clientId: string): Promise<void> {
  if ((await asksIn('open', clientId, MAX_OPEN)).length < MAX_OPEN) return;
  throw conflict(`There are ${MAX_OPEN} open requests already. Withdraw one, or wait for a reply.`);
}

/** Stores a request and tells the admins, once however often it is called. */
export async function raiseAsk(actor: Actor, draft: Draft): Promise<StoredAsk> {
  const { askId, clientId, kind, siteName, serviceLineNumber, note } = draft;
  const earlier = await findRepeat(draft);
  if (earlier) return earlier;
  if (clientId) await checkRoom(clientId);

  const at = toIso(Date.now());
  const ask: StoredAsk = {
    ...draft,
    status: 'open',
    clientName: clientId && ((await findClient(clientId))?.name ?? null),
    askedBy: actor.name,
    followerIds: draft.followerIds ?? (actor.userId ? [actor.userId] : []),
    createdAt: at,
    updatedAt: at,
    messages: [],
  };
  const opening: AskMessage = {
    messageId: askId,
    at,
    author: actor.name,
    side: 'asker',
    status: 'open',
    text: note,
  };
  const writes = [
    letterWrite(askId, opening, actor.userId),
    auditWrite({
      actor,
      action: 'ask.made',
      subject: { type: 'ask', id: askId },
      after: { kind, name: siteName, clientId, serviceLineNumber },
    }),
  ];
  await asks.change({ askId }, (twin) => (twin ? null : { row: ask, writes }));
  await spreadNews(ask);
  return (await findRepeat(draft)) ?? ask;
}

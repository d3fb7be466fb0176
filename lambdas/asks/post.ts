import { conflict, notFound } from '#shared/api/errors';
import { MAX_REPLIES, type AskMessage } from '#shared/asks/ask';
import type { AuditVerb } from '#shared/audit/actions';
import { toIso } from '#shared/time/durations';
import { auditWrite, type Actor } from '../audit/audit-log';
import { asks, type StoredAsk } from './ask-store';
import { letterWrite, spreadNews } from './mail';

/** A workflow can fail and be resumed any number of times. */
const MAX_STATUS_CHANGES = 20;

interface Posting extends Omit<AskMessage, 'at' | 'author'> {
  verb: AuditVerb<'ask'>;
  workflowId?: string;
}

function isPosted(ask: StoredAsk, { messageId, text, status }: Posting): boolean {
  if (status) return ask.status === status;
  const earlier = ask.messages.find((message) => message.messageId === messageId);
  if (earlier && earlier.text !== text)
    throw conflict('This reply was already sent, with other text');
  return earlier !== undefined;
}

function withMessage({ messages }: StoredAsk, message: AskMessage): AskMessage[] {
  const changes = messages.filter(({ status }) => status);
  if (!message.status && messages.length - changes.length >= MAX_REPLIES) {
    throw conflict(`A request takes ${MAX_REPLIES} replies. Please make a new one.`);
  }
  // The first change is the decision, which is kept.
  const dropped = message.status && changes.length >= MAX_STATUS_CHANGES ? changes[1] : null;
  return [...messages.filter((each) => each !== dropped), message];
}

/** Adds a reply or a change of status, with its audit row and its e-mail. A repeat adds nothing. */
export async function post(actor: Actor, askId: string, posting: Posting): Promise<StoredAsk> {
  const { verb, workflowId, ...fields } = posting;
  const message = { ...fields, at: toIso(Date.now()), author: actor.name };
  const joining = message.side === 'asker' && actor.userId ? [actor.userId] : [];
  const changed = await asks.change({ askId }, (ask) => {
    if (!ask || isPosted(ask, posting)) return null;
    const status = message.status ?? ask.status;
    const row = {
      ...ask,
      status,
      workflowId: workflowId ?? ask.workflowId,
      updatedAt: message.at,
      messages: withMessage(ask, message),
      followerIds: [...new Set([...ask.followerIds, ...joining])],
    };
    const audit = auditWrite({
      actor,
      action: `ask.${verb}`,
      subject: { type: 'ask', id: askId },
      before: { status: ask.status },
      after: { status, name: ask.siteName, clientId: ask.clientId },
      notes: message.text || undefined,
    });
    return { row, writes: [audit, letterWrite(askId, message, actor.userId)] };
  });
  if (!changed) throw notFound('Request');
  await spreadNews(changed);
  return changed;
}

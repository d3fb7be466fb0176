import { randomUUID } from 'node:crypto';
import type { Principal } from '#shared/access/principal';
import { conflict, invalidField } from '#shared/api/errors';
import { ASK_STATUSES, ordersNothing, type AskStatus } from '#shared/asks/ask';
import type { Approval } from '#shared/asks/contracts';
import { SECOND } from '#shared/time/durations';
import { actorOf } from '../audit/audit-log';
import { inTurn } from '../platform/lease';
import { requireAsk, type StoredAsk } from './ask-store';
import { carryOut, earlierWork } from './carry-out';
import { post } from './post';
import { followWorkflow } from './workflow-outcomes';

/**
 * One decision at a time, so that nothing is bought for a request that is being withdrawn.
 * `repeats` are the statuses that this same decision leaves.
 */
function deciding(
  caller: Principal,
  { askId, repeats }: { askId: string; repeats: AskStatus[] },
  decide: (ask: StoredAsk) => Promise<StoredAsk>,
): Promise<StoredAsk> {
  const busy = conflict('Someone is deciding this request now. Please try again shortly.');
  return inTurn({ name: `ask#${askId}`, durationMs: 35 * SECOND, tries: 10, busy }, async () => {
    const ask = await requireAsk(caller, askId);
    if (ask.status === 'open') return decide(ask);
    if (repeats.includes(ask.status)) return ask;
    throw conflict(`This request is no longer open: ${ASK_STATUSES[ask.status].toLowerCase()}.`);
  });
}

export function approve(caller: Principal, approval: Approval): Promise<StoredAsk> {
  const { askId, note, messagesSeen } = approval;
  return deciding(caller, { askId, repeats: ['approved', 'delayed', 'done'] }, async (ask) => {
    if (messagesSeen !== undefined && messagesSeen !== ask.messages.length) {
      throw conflict('There is a new reply. Read it before you approve.');
    }
    if (ordersNothing(ask.kind) && !note) throw invalidField('note', 'Say what was done');
    const outcome = ordersNothing(ask.kind) ? null : await carryOut(caller, ask, approval);
    const approved = await post(actorOf(caller), askId, {
      verb: 'approved',
      messageId: randomUUID(),
      side: 'provider',
      status: outcome?.workflowId ? 'approved' : 'done',
      text: [outcome?.text, note].filter(Boolean).join('\n'),
      workflowId: outcome?.workflowId,
    });
    // The workflow may have ended already, while this request was still open.
    return followWorkflow(approved);
  });
}

export function decline(caller: Principal, askId: string, text: string): Promise<StoredAsk> {
  return deciding(caller, { askId, repeats: ['declined'] }, async (ask) => {
    if ((await earlierWork(ask)) === 'started') {
      throw conflict('An earlier approval went through. Approve it again to record that.');
    }
    const message = { messageId: randomUUID(), side: 'provider', text } as const;
    return post(actorOf(caller), askId, { ...message, verb: 'declined', status: 'declined' });
  });
}

export function withdraw(caller: Principal, askId: string): Promise<StoredAsk> {
  return deciding(caller, { askId, repeats: ['withdrawn'] }, async (ask) => {
    if (await earlierWork(ask)) throw conflict('Work on this request has started. Reply instead.');
    const message = { messageId: randomUUID(), side: 'asker', text: '' } as const;
    return post(actorOf(caller), askId, { ...message, verb: 'withdrawn', status: 'withdrawn' });
  });
}

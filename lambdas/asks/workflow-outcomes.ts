import { randomUUID } from 'node:crypto';
import { systemActor } from '../audit/audit-log';
import type { Consumer } from '../events/consumers';
import { findRequest } from '../requests/request-store';
import { asks, workIdOf, type StoredAsk } from './ask-store';
import { post } from './post';

/** A workflow's own reason can speak of the reseller's billing, so the asker gets these. */
const NEWS = {
  completed: { status: 'done', text: 'The work is complete.' },
  failed: { status: 'delayed', text: 'The work has met a problem, which staff must put right.' },
  cancelled: { status: 'called_off', text: 'The work was called off.' },
} as const;

/** Goes by the workflow as it stands, as its events may come twice or out of order. */
export async function followWorkflow(ask: StoredAsk): Promise<StoredAsk> {
  const status = ask.workflowId && (await findRequest(ask.workflowId))?.status;
  if (!status || status === 'pending' || status === 'processing') return ask;
  const message = { messageId: randomUUID(), side: 'provider', ...NEWS[status] } as const;
  return post(systemActor('Portal'), ask.askId, { ...message, verb: 'progressed' });
}

export const askOutcomes: Consumer<'request.outcome'> = {
  name: 'ask-outcomes',
  types: ['request.outcome'],
  async handle({ data: { requestId } }) {
    const prefix = workIdOf('');
    if (!requestId?.startsWith(prefix)) return;
    const ask = await asks.get({ askId: requestId.slice(prefix.length) });
    if (ask) await followWorkflow(ask);
  },
};

import { ASK_KINDS, titleOf } from '#shared/asks/ask';
import { askPath } from '#shared/asks/path';
import { OBSTACLES } from '#shared/purchases/limits';
import { asksIn, type StoredAsk } from '../asks/ask-store';
import { defineCondition, oncePerMoment, type Occurrence } from './condition';

/** The one that has waited longest is first. */
function occurrenceOf(ask: StoredAsk): Occurrence {
  const { askId, clientId, serviceLineNumber, kind, askedBy, obstacle, verdict } = ask;
  const since = Date.parse(ask.createdAt);
  const why = obstacle ? OBSTACLES[obstacle] : (verdict?.headline ?? '');
  return {
    about: { subject: { type: 'ask', id: askId, name: titleOf(ask) }, clientId, serviceLineNumber },
    detail: `${ASK_KINDS[kind]} from ${askedBy}. ${why}`.trim(),
    since,
    weight: -since,
  };
}

const readUndecided = oncePerMoment(async () =>
  (await asksIn('open')).filter(({ status }) => status === 'open'),
);

export const openAsk = defineCondition({
  kind: 'service_request',
  isForClients: false,
  row: {
    label: 'Service Request',
    severity: 'warn',
    action: ({ about }) => ({ label: 'Review Request', to: askPath(about.subject.id) }),
  },
  read: readUndecided,
  find: (open) => open.map(occurrenceOf),
});

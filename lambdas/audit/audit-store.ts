import { auditRowSchema } from '#shared/audit/contracts';
import { isHistoryAction } from '#shared/audit/history-actions';
import { defineEntity } from '../platform/entity';

/** A row's id is its time and a random suffix, so every view of the log is in order of time. */
export const auditRows = defineEntity({
  name: 'Audit row',
  pk: 'AUDIT',
  sk: '{id}',
  indexes: {
    gsi1: {
      pk: 'AUDIT#{type}#{subjectId}',
      sk: '{id}',
      partsOf: ({ id, subject }) => ({ id, type: subject.type, subjectId: subject.id }),
    },
    gsi2: {
      // `HISTORY` alone is the line history, and with `#` and a client's id, that client's activity.
      pk: 'HISTORY{ofClient}',
      sk: '{id}',
      partsOf: ({ id, action, actor: { actingOn } }) => {
        if (isHistoryAction(action)) return { id, ofClient: '' };
        return actingOn ? { id, ofClient: `#${actingOn.clientId}` } : null;
      },
    },
  },
  schema: auditRowSchema,
  bound: 'One change, whose fields came in one request',
});

import type { Principal } from '#shared/access/principal';
import { ApiError, invalidField } from '#shared/api/errors';
import {
  acknowledgeRow,
  listAttention,
  reopenRow,
  type Acknowledgement,
} from '#shared/attention/contracts';
import type { AuditVerb } from '#shared/audit/actions';
import { HOUR, toIso } from '#shared/time/durations';
import { actorOf, auditWrite } from '../audit/audit-log';
import { commit } from '../platform/dynamo';
import { announce } from '../platform/events';
import { route } from '../platform/route';
import {
  acknowledgementDeletion,
  acknowledgementWrite,
  findAcknowledgement,
} from './acknowledgement-store';
import { findEntry, loadBoard, ROW_KINDS } from './board';
import { pageOfRows } from './rows';

function entryFor(caller: Principal, verb: AuditVerb<'attention'>, id: string) {
  return {
    actor: actorOf(caller),
    action: `attention.${verb}` as const,
    subject: { type: 'attention', id },
  };
}

function snoozeEnd(hours: number | 'unchanged', before: Acknowledgement | null, now: number) {
  if (hours === 'unchanged') return before?.snoozedUntil ?? null;
  return hours > 0 ? toIso(now + hours * HOUR) : null;
}

export const attentionRoutes = [
  route(listAttention, async (input, caller) => {
    if (input.kind !== 'all' && !ROW_KINDS.includes(input.kind)) {
      throw invalidField('kind', `Choose all, ${ROW_KINDS.join(', ')}`);
    }
    return pageOfRows(await loadBoard(caller), input);
  }),

  route(acknowledgeRow, async ({ rowId, note, snoozeHours }, caller) => {
    const row = findEntry(await loadBoard(caller), rowId);
    if (!row) throw new ApiError(404, 'not_found', 'This no longer needs attention');
    const now = Date.now();
    const snoozedUntil = snoozeEnd(snoozeHours, row.acknowledgement, now);
    const after = { note, by: actorOf(caller).name, at: toIso(now), snoozedUntil };
    const before = row.acknowledgement ?? undefined;
    const audit = auditWrite({ ...entryFor(caller, 'acknowledged', rowId), before, after });
    await commit([acknowledgementWrite(rowId, after), audit]);
    await announce(['alerts']);
    return after;
  }),

  route(reopenRow, async ({ rowId }, caller) => {
    const before = await findAcknowledgement(rowId);
    if (!before) return {};
    const audit = auditWrite({ ...entryFor(caller, 'reopened', rowId), before });
    await commit([acknowledgementDeletion(rowId), audit]);
    await announce(['alerts']);
    return {};
  }),
];

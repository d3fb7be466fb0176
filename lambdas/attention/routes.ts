import type { Principal } from '#shared/access/principal';
import { ApiError } from '#shared/api/errors';
import { pageOf } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import {
  acknowledgeRow,
  listAttention,
  reopenRow,
  type AttentionKind,
  type AttentionRow,
} from '#shared/attention/contracts';
import type { AuditVerb } from '#shared/audit/actions';
import { totalsByCurrency } from '#shared/money/money';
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
import { attentionRows } from './rows';

function isSnoozed({ acknowledgement }: AttentionRow): boolean {
  const until = acknowledgement?.snoozedUntil;
  return until ? Date.parse(until) > Date.now() : false;
}

function entryFor(caller: Principal, verb: AuditVerb<'attention'>, id: string) {
  return {
    actor: actorOf(caller),
    action: `attention.${verb}` as const,
    subject: { type: 'attention', id },
  };
}

export const attentionRoutes = [
  route(listAttention, async (input, caller) => {
    const { rows, collectionProblem } = await attentionRows(caller);
    const found = filterBySearch(rows, input.search, (row) => [
      row.serviceLineNumber,
      row.nickname,
      row.clientName,
      row.request?.requestId,
      row.acknowledgement?.note,
    ]);
    const inView = found.filter((row) => isSnoozed(row) === input.snoozed);
    const counts: Partial<Record<AttentionKind, number>> = {};
    for (const { kind } of inView) counts[kind] = (counts[kind] ?? 0) + 1;
    const matching = inView.filter((row) => input.kind === 'all' || row.kind === input.kind);
    return {
      ...pageOf(matching, input),
      counts,
      snoozedCount: found.filter(isSnoozed).length,
      monthlyCosts: totalsByCurrency(matching.flatMap((row) => row.monthlyCost ?? [])),
      collectionProblem,
    };
  }),

  route(acknowledgeRow, async ({ rowId, note, snoozeHours }, caller) => {
    const row = (await attentionRows(caller)).rows.find((each) => each.rowId === rowId);
    if (!row) throw new ApiError(404, 'not_found', 'This no longer needs attention');
    const now = Date.now();
    const snoozedUntil = snoozeHours > 0 ? toIso(now + snoozeHours * HOUR) : null;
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

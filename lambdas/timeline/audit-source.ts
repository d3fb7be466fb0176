import { may } from '#shared/access/principal';
import type { AuditAction } from '#shared/audit/actions';
import type { AuditRow } from '#shared/audit/contracts';
import { ASSIGNMENT_ACTIONS } from '#shared/audit/history-actions';
import type { EntryKind, TimelineEntry } from '#shared/timeline/contracts';
import { latestRowsOf } from '../audit/read-log';
import { describeEvent } from '../history/describe-event';
import { floorOf, type Source } from './merge';
import { rangeOf, type View } from './view';

/** Most of a line's rows are its orders again, or usage syncs, and are left out. */
const ROWS_READ = 40;

const TOLD = new Map<string, [EntryKind, title: string]>([
  ['line.suspended', ['change', 'Suspension for non-payment']],
  ['line.suspension_ended', ['change', 'End of suspension']],
  ['line.schedule_set', ['change', 'Operating hours changed']],
  ['line.maintenance_planned', ['change', 'Maintenance planned']],
  ['line.maintenance_ended', ['change', 'Maintenance ended or called off']],
  ['data_rule.reached', ['notice', 'Data rule reached']],
  ['data_rule.held', ['notice', 'Data rule held back']],
  ['client.created', ['change', 'Client added']],
  ['client.updated', ['change', 'Client details edited']],
  ['billing_mail.attempted', ['billing', 'E-mail to the billing addresses attempted']],
  ['suspension.opened', ['billing', 'Suspension case opened']],
  ['suspension.warned', ['billing', 'Warned of suspension']],
  ['suspension.approved', ['billing', 'Suspension approved']],
  ['suspension.lifted', ['billing', 'Suspension lifted']],
  ['suspension.ended', ['billing', 'Suspension case closed']],
] satisfies [AuditAction, [EntryKind, string]][]);

function describe(row: AuditRow, view: View) {
  const history = ASSIGNMENT_ACTIONS.find((action) => action === row.action);
  if (history) {
    const kind: EntryKind = history === 'line.renamed' ? 'change' : 'assignment';
    return { kind, title: describeEvent(history, row)[1], detail: row.notes };
  }
  const [kind, title] = TOLD.get(row.action) ?? [];
  if (!kind || !title) return null;
  // The notes of a rule or a suspension can name amounts.
  if (!may(view.caller, 'billing:read')) return kind === 'billing' ? null : { kind, title };
  const subject = row.after?.subject;
  return { kind, title, detail: typeof subject === 'string' ? subject : row.notes };
}

/** For staff only: an audit row does not say which client it concerned. */
export function auditSource(view: View, type: 'line' | 'client', id: string): Source {
  return {
    kinds: type === 'line' ? ['change', 'assignment', 'notice'] : ['change', 'billing'],
    async read(before) {
      const rows = await latestRowsOf({ type, id }, rangeOf(view, before), ROWS_READ);
      const entries = rows.flatMap((row): TimelineEntry | [] => {
        const told = describe(row, view);
        return told ? { ...told, id: row.id, at: row.at, by: row.actor.name } : [];
      });
      return { entries, floor: floorOf(rows, (row) => row.id, ROWS_READ) };
    },
  };
}

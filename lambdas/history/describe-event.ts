import type { AuditRow } from '#shared/audit/contracts';
import type { HistoryAction } from '#shared/audit/history-actions';

type Values = AuditRow['before'];

function text(values: Values, name: string): string | null {
  const value = values?.[name];
  return typeof value === 'string' && value !== '' ? value : null;
}

const client = (values: Values) => text(values, 'clientName') ?? 'a client';
const nickname = (values: Values) => `"${text(values, 'nickname') ?? 'Unnamed Service Line'}"`;
const utc = (time: string) => `${time.slice(0, 10)} ${time.slice(11, 16)} UTC`;

function period(values: Values): string {
  const to = text(values, 'to');
  return `${utc(text(values, 'from') ?? '')} to ${to ? utc(to) : 'the present'}`;
}

/** Says when a change took effect, if that was not when it was made. */
function backdating({ at, after }: AuditRow, field: string): string {
  const time = text(after, field);
  return time && Date.parse(at) - Date.parse(time) > 60_000 ? `, effective ${utc(time)}` : '';
}

function terminal({ before, after }: AuditRow): string {
  const values = { ...before, ...after };
  const [kit, dish] = [text(values, 'kitSerial'), text(values, 'dishSerial')];
  const serials = [kit && `kit ${kit}`, dish && `dish ${dish}`].filter(Boolean).join(', ');
  return ['Terminal', text(values, 'terminalId'), serials && `(${serials})`]
    .filter(Boolean)
    .join(' ');
}

/** The badge and the sentence of a row of the service line history. */
export function describeEvent(action: HistoryAction, row: AuditRow): [string, string] {
  const { before, after } = row;
  const outcome = (done: string) =>
    row.result === 'succeeded' ? `was ${done}` : `was to be ${done}`;
  switch (action) {
    case 'line.assigned':
      return [
        after?.isFirst ? 'Initial Assignment' : 'Client Assignment',
        `Assigned to ${client(after)}${backdating(row, 'from')}`,
      ];
    case 'line.unassigned':
      return ['Client Unassignment', `Unassigned from ${client(before)}${backdating(row, 'to')}`];
    case 'line.assignment_corrected':
      return [
        'Assignment Corrected',
        `The assignment to ${client(before)} runs from ${period(after)}, not ${period(before)}`,
      ];
    case 'line.assignment_voided':
      return ['Assignment Voided', `Voided the assignment to ${client(before)}, ${period(before)}`];
    case 'line.renamed':
      return ['Name Change', `Renamed from ${nickname(before)} to ${nickname(after)}`];
    case 'terminal.added':
      return ['Terminal Added', `${terminal(row)} ${outcome('added')}`];
    case 'terminal.removed':
      return ['Terminal Removed', `${terminal(row)} ${outcome('removed')}`];
    case 'terminal.partially_removed':
      return ['Partial Removal', `${terminal(row)} was only partly removed`];
  }
}

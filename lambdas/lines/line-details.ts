import { isDeepStrictEqual } from 'node:util';
import { invalidField } from '#shared/api/errors';
import { changeTags, lineDetailsSchema, NO_DETAILS } from '#shared/fleet/line-details';
import type { LineDetails } from '#shared/fleet/line-details';
import { auditWrite, type Actor } from '../audit/audit-log';
import type { Line } from './line';
import { changeLine } from './line-store';

/** Details stay with the client whose site they describe, so the next client starts with none. */
export function detailsOf({ details, detailsClientId, clientId }: Line): LineDetails {
  const areCurrent = !detailsClientId || detailsClientId === clientId;
  return details && areCurrent ? details : NO_DETAILS;
}

/** Fields that `edit` leaves out stay, and blank ones are cleared. Throws if one breaks a limit. */
export function editedDetails(details: LineDetails, edit: Partial<LineDetails>): LineDetails {
  const textOf = (field: Exclude<keyof LineDetails, 'tags'>) =>
    edit[field] === undefined ? details[field] : edit[field]?.trim() || null;
  const edited = lineDetailsSchema.safeParse({
    tags: changeTags(edit.tags ?? details.tags, {}),
    costCentre: textOf('costCentre'),
    siteContact: textOf('siteContact'),
    externalId: textOf('externalId'),
  });
  if (edited.success) return edited.data;
  const [issue] = edited.error.issues;
  throw invalidField(String(issue?.path[0]), issue?.message ?? 'This is not valid');
}

/** `edit` gets the details as they are, and runs again if another writer came first. */
export function setLineDetails(
  serviceLineNumber: string,
  actor: Actor,
  edit: (details: LineDetails, line: Line) => Partial<LineDetails>,
): Promise<Line> {
  return changeLine(serviceLineNumber, (line) => {
    const before = detailsOf(line);
    const after = editedDetails(before, edit(before, line));
    if (isDeepStrictEqual(before, after)) return null;
    const audit = auditWrite({
      actor,
      action: 'line.details_changed',
      subject: { type: 'line', id: serviceLineNumber },
      accountNumber: line.accountNumber,
      before,
      after,
    });
    return { line: { ...line, details: after, detailsClientId: line.clientId }, writes: [audit] };
  });
}

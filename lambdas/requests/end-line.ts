import { auditCommand, type AuditEntry } from '../audit/audit-log';
import type { StarlinkClient } from '../starlink/client';
import { fetchLine } from '../starlink/fleet-resources';
import { cancelLine } from '../starlink/provisioning';

/** Also ends a line that was to run until its cycle's end. Call it in the line's turn. */
export async function endLineNow(
  starlink: StarlinkClient,
  entry: Omit<AuditEntry, 'action'>,
  reasonForCancellation: string,
): Promise<void> {
  const serviceLineNumber = entry.subject.id;
  if (!(await fetchLine(starlink, serviceLineNumber)).active) return;
  const query = { endNow: true, reasonForCancellation };
  await auditCommand({ ...entry, action: 'line.cancelled', after: query }, () =>
    cancelLine(starlink, serviceLineNumber, query),
  );
}

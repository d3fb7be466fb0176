import type { Notice } from '#shared/notices/notice';
import { heldSince } from '../lines/line-access';
import type { Fleet } from '../lines/read-model';

/** A line may have changed hands while its notice waited for a retry. */
export function isStillTheirs(notice: Notice, clientId: string, { linesByNumber }: Fleet): boolean {
  if (notice.serviceLineNumber === null) return notice.clientId === clientId;
  const line = linesByNumber.get(notice.serviceLineNumber);
  if (line?.clientId !== clientId) return false;
  return !notice.since || Date.parse(notice.since) >= heldSince(line);
}

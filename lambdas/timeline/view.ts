import type { Principal } from '#shared/access/principal';
import type { TimelineEntry } from '#shared/timeline/contracts';

/** What one caller may see of one timeline. */
export interface View {
  caller: Principal;
  /** Null for staff. A client sees only what was recorded while it held the line. */
  onlyOf: string | null;
  /** Nothing earlier is shown. In epoch milliseconds. */
  since: number;
  /** Names the line on a client's timeline. */
  lineOf(serviceLineNumber: string | null): TimelineEntry['line'];
}

export function isFor({ onlyOf }: View, clientId: string | null): boolean {
  return onlyOf === null || onlyOf === clientId;
}

/** The sort keys to read. With a cursor from before `since`, no stored key lies in the range. */
export function rangeOf({ since }: View, before: string): [string, string] {
  const from = new Date(since).toISOString();
  return [from < before ? from : before, before];
}

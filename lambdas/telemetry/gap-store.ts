import * as z from 'zod';
import { DAY, toIso } from '#shared/time/durations';
import { defineEntity } from '../platform/entity';
import { telemetryTable } from '../platform/tables';

const GAP_RETENTION = 400 * DAY;

/** A span in which readings may be missing through no fault of the devices. */
export interface Gap {
  from: number;
  to: number;
  /** `died_storing` leaves only the charts short: that read's statuses and outages were kept. */
  cause: 'collector_stopped' | 'died_storing' | 'read_lost' | 'store_failed' | 'stream_skipped';
}

const gaps = defineEntity({
  name: 'Gap in telemetry',
  table: telemetryTable,
  pk: 'GAP#{accountNumber}',
  sk: '{fromIso}#{cause}',
  schema: z.object({ from: z.number(), to: z.number(), cause: z.string() }),
  expiry: { after: '400 days', at: (gap) => gap.to + GAP_RETENTION },
  bound: 'Two times and a cause',
});

export function recordGap(accountNumber: string, gap: Gap): Promise<void> {
  return gaps.put({ ...gap, accountNumber, fromIso: toIso(gap.from) });
}

/** The gaps in which outages are not known, newest first: of all an account's, or of that many. */
export async function listGaps(
  accountNumber: string,
  limit?: number,
): Promise<Omit<Gap, 'cause'>[]> {
  const stored = await gaps.query({ accountNumber }, { descending: true, limit });
  return stored.filter(({ cause }) => cause !== 'died_storing');
}

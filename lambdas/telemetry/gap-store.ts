import * as z from 'zod';
import { DAY, toIso } from '#shared/time/durations';
import { telemetryTable, ttlAt } from '../platform/tables';

const GAP_RETENTION = 400 * DAY;

/** A span in which readings may be missing through no fault of the devices. */
export interface Gap {
  from: number;
  to: number;
  cause: 'collector_stopped' | 'read_lost' | 'store_failed' | 'stream_skipped';
}

export function recordGap(accountNumber: string, gap: Gap): Promise<void> {
  return telemetryTable.put({
    pk: `GAP#${accountNumber}`,
    sk: `${toIso(gap.from)}#${gap.cause}`,
    ...gap,
    ttl: ttlAt(gap.to + GAP_RETENTION),
  });
}

/** Newest first: all of an account's gaps, or that many. */
export function listGaps(accountNumber: string, limit?: number) {
  const query = { pk: `GAP#${accountNumber}`, descending: true, limit };
  return telemetryTable.query(query, z.object({ from: z.number(), to: z.number() }));
}

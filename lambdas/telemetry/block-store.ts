import { randomBytes } from 'node:crypto';
import { DAY, HOUR, toIso } from '#shared/time/durations';
import { chunks, groupBy } from '../platform/chunks';
import { packJson } from '../platform/packed-json';
import { telemetryTable, ttlAt } from '../platform/tables';
import { encodeBlock, type Reading } from './block-codec';

const LINES_PER_BLOCK = 64;
/** Keeps a block far below DynamoDB's 400 KB while a backlog is caught up. */
const MAX_ROWS_PER_BLOCK = 4000;
const BLOCK_RETENTION = 48 * HOUR;
const GAP_RETENTION = 400 * DAY;

export function blockOf(lineIndex: number): number {
  return Math.floor(lineIndex / LINES_PER_BLOCK);
}

/** A reading of a device that is on no known line. */
export type StrayReading = Pick<Reading, 'kind' | 'at' | 'values'> & { deviceId: string };

export async function storeRead(
  accountNumber: string,
  arrivedAt: number,
  readings: Reading[],
  strays: StrayReading[],
): Promise<void> {
  // Two reads can arrive in one millisecond, so the time alone is no key.
  const readId = `${arrivedAt}#${randomBytes(4).toString('base64url')}`;
  const ttl = ttlAt(arrivedAt + BLOCK_RETENTION);
  const items = <Row>(pk: string, rows: Row[], encode: (part: Row[]) => Uint8Array) =>
    chunks(rows, MAX_ROWS_PER_BLOCK).map((part, number) => ({
      pk,
      sk: `${readId}#${number}`,
      ttl,
      rows: encode(part),
    }));

  const blocks = groupBy(readings, (reading) => blockOf(reading.lineIndex));
  await telemetryTable.putAll([
    ...[...blocks].flatMap(([block, rows]) =>
      items(`BLOCK#${accountNumber}#${block}`, rows, encodeBlock),
    ),
    ...items(`OVERFLOW#${accountNumber}`, strays, packJson),
  ]);
}

/** A span in which readings may be missing through no fault of the devices. */
interface Gap {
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

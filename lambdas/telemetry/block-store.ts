import { randomBytes } from 'node:crypto';
import * as z from 'zod';
import { HOUR } from '#shared/time/durations';
import { chunks, groupBy } from '../platform/chunks';
import { bytesSchema, packJson } from '../platform/packed-json';
import { telemetryTable, ttlAt } from '../platform/tables';
import { decodeBlock, encodeBlock, type Reading } from './block-codec';

const LINES_PER_BLOCK = 64;
/** Keeps a block far below DynamoDB's 400 KB while a backlog is caught up. */
const MAX_ROWS_PER_BLOCK = 4000;
export const BLOCK_RETENTION = 48 * HOUR;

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

const blockSchema = z
  .object({ sk: z.string(), rows: bytesSchema })
  .transform(({ sk, rows }) => ({ arrivedAt: parseInt(sk, 10), readings: decodeBlock(rows) }));

interface Arrivals {
  from: number;
  /** Excluded. Without it, up to the newest. */
  to?: number;
  eventual?: boolean;
  pageSize?: number;
}

/** What arrived for 64 lines in a span, oldest first. */
export function readBlocks(
  accountNumber: string,
  block: number,
  { from, to, ...options }: Arrivals,
) {
  const between: [string, string] = [String(from), to === undefined ? '~' : String(to)];
  return telemetryTable.rows(
    { pk: `BLOCK#${accountNumber}#${block}`, between, ...options },
    blockSchema,
  );
}

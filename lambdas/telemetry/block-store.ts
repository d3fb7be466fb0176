import { randomBytes } from 'node:crypto';
import * as z from 'zod';
import { HOUR } from '#shared/time/durations';
import { chunks, groupBy } from '../platform/chunks';
import { defineEntity } from '../platform/entity';
import { bytesSchema, packJson } from '../platform/packed-json';
import { telemetryTable } from '../platform/tables';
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

const arrivalSchema = z.object({ arrivedAt: z.coerce.number(), rows: bytesSchema });

const arrivals = {
  table: telemetryTable,
  // Two reads can arrive in one millisecond, so the time alone is no key.
  sk: '{arrivedAt}#{readId}#{part}' as const,
  schema: arrivalSchema,
  onlyInKey: ['arrivedAt'],
  expiry: {
    after: '48 hours',
    at: (row: z.infer<typeof arrivalSchema>) => row.arrivedAt + BLOCK_RETENTION,
  },
};

const blocks = defineEntity({
  ...arrivals,
  name: 'Readings of 64 lines from one read',
  pk: 'BLOCK#{accountNumber}#{block}',
  bound: 'At most 4,000 readings',
});

const overflow = defineEntity({
  ...arrivals,
  name: 'Readings of devices on no known line',
  pk: 'OVERFLOW#{accountNumber}',
  bound: 'At most 4,000 readings',
});

export async function storeRead(
  accountNumber: string,
  arrivedAt: number,
  readings: Reading[],
  strays: StrayReading[],
): Promise<void> {
  const readId = randomBytes(4).toString('base64url');
  const partsOf = <Row>(rows: Row[], encode: (some: Row[]) => Uint8Array) =>
    chunks(rows, MAX_ROWS_PER_BLOCK).map((some, part) => ({
      accountNumber,
      arrivedAt,
      readId,
      part,
      rows: encode(some),
    }));

  const blockParts = [...groupBy(readings, (reading) => blockOf(reading.lineIndex))].flatMap(
    ([block, rows]) => partsOf(rows, encodeBlock).map((part) => ({ ...part, block })),
  );
  await Promise.all([blocks.putAll(blockParts), overflow.putAll(partsOf(strays, packJson))]);
}

interface Arrivals {
  from: number;
  /** Excluded. Without it, up to the newest. */
  to?: number;
  eventual?: boolean;
  pageSize?: number;
}

/** What arrived for 64 lines in a span, oldest first. */
export async function* readBlocks(
  accountNumber: string,
  block: number,
  { from, to, ...options }: Arrivals,
) {
  const between: [string, string] = [String(from), to === undefined ? '~' : String(to)];
  for await (const row of blocks.rows({ accountNumber, block }, { between, ...options })) {
    yield { arrivedAt: row.arrivedAt, readings: decodeBlock(row.rows) };
  }
}

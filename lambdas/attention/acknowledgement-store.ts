import * as z from 'zod';
import { acknowledgementSchema, type Acknowledgement } from '#shared/attention/contracts';
import { DAY } from '#shared/time/durations';
import type { Write } from '../platform/dynamo';
import { mainTable, ttlAt } from '../platform/tables';

const PARTITION = 'ATTENTION_NOTES';

/** Counted from the snooze's end, so that a row comes back with its note. */
const KEPT_FOR = 30 * DAY;

const itemSchema = acknowledgementSchema.extend({ sk: z.string() });
const keyOf = (rowId: string) => ({ pk: PARTITION, sk: rowId });
const expiryOf = ({ snoozedUntil, at }: Acknowledgement) =>
  Date.parse(snoozedUntil ?? at) + KEPT_FOR;

/** By row id. */
export async function listAcknowledgements(): Promise<Map<string, Acknowledgement>> {
  const items = await mainTable.query({ pk: PARTITION }, itemSchema);
  const kept = items.filter((item) => expiryOf(item) > Date.now());
  return new Map(kept.map(({ sk, ...acknowledgement }) => [sk, acknowledgement]));
}

export function findAcknowledgement(rowId: string): Promise<Acknowledgement | null> {
  return mainTable.get(keyOf(rowId), acknowledgementSchema);
}

export function acknowledgementWrite(rowId: string, acknowledgement: Acknowledgement): Write {
  const ttl = ttlAt(expiryOf(acknowledgement));
  return mainTable.toPut({ ...keyOf(rowId), ...acknowledgement, ttl });
}

export function acknowledgementDeletion(rowId: string): Write {
  return mainTable.toDelete(keyOf(rowId));
}

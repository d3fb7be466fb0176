import * as z from 'zod';
import { acknowledgementSchema, type Acknowledgement } from '#shared/attention/contracts';
import { DAY } from '#shared/time/durations';
import type { Write } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';

/** Counted from the snooze's end, so that a row comes back with its note. */
const KEPT_FOR = 30 * DAY;

const expiryOf = ({ snoozedUntil, at }: Acknowledgement) =>
  Date.parse(snoozedUntil ?? at) + KEPT_FOR;

/** `kind` is that of the row when the note was made. The first release stored none. */
export type RowNote = Acknowledgement & { kind?: string };

const acknowledgements = defineEntity({
  name: 'Note on a row of Needs Attention',
  pk: 'ATTENTION_NOTES',
  sk: '{rowId}',
  onlyInKey: ['rowId'],
  schema: acknowledgementSchema.extend({ rowId: z.string(), kind: z.string().optional() }),
  expiry: {
    after: '30 days from the note, or from the end of its snooze',
    at: (row) => expiryOf(row),
  },
  bound: 'A note of 500 characters',
});

/** By row id. */
export async function listAcknowledgements(): Promise<Map<string, RowNote>> {
  const kept = (await acknowledgements.query({})).filter((each) => expiryOf(each) > Date.now());
  return new Map(kept.map(({ rowId, ...acknowledgement }) => [rowId, acknowledgement]));
}

export async function findAcknowledgement(rowId: string): Promise<Acknowledgement | null> {
  const stored = await acknowledgements.get({ rowId });
  return stored && acknowledgementSchema.parse(stored);
}

export function acknowledgementWrite(rowId: string, acknowledgement: RowNote): Write {
  return acknowledgements.toPut({ rowId, ...acknowledgement });
}

export function acknowledgementDeletion(rowId: string): Write {
  return acknowledgements.toDelete({ rowId });
}

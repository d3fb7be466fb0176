import * as z from 'zod';
import { chunks } from '../platform/chunks';
import type { Write } from '../platform/dynamo';
import { bytesSchema, packJson, unpackJson } from '../platform/packed-json';
import { mainTable } from '../platform/tables';
import { waitSchema, type Wait } from './digest-timing';

/** One partition for every recipient, so that a check reads them all with one query. */
const PARTITION = 'NOTICE_LEDGERS';

/** Keeps a part well within DynamoDB's 400 KB. */
const MARKS_PER_PART = 8000;

const marksSchema = z.array(z.tuple([z.string(), z.number(), z.number()]));

/** What a recipient has been told. */
export interface Told {
  /** The lines it believes to be down, and since when. */
  down: Map<string, number>;
  /** Anything else, by a key that names it: the highest level told, and when that may be forgotten. */
  marks: Map<string, { level: number; keepUntil: number }>;
}

export interface Ledger {
  recipientId: string;
  told: Told;
  wait: Wait | null;
  /** The sort keys of the items that hold `told`. */
  parts: string[];
}

const itemSchema = z.object({
  sk: z.string(),
  recipientId: z.string(),
  wait: waitSchema.optional(),
  down: bytesSchema.optional(),
  marks: bytesSchema.optional(),
});

const downSchema = z.array(z.tuple([z.string(), z.number()]));
const keyOf = (sk: string) => ({ pk: PARTITION, sk });
const waitKeyOf = (recipientId: string) => keyOf(`${recipientId}#WAIT`);

export function emptyLedger(recipientId: string): Ledger {
  return { recipientId, told: { down: new Map(), marks: new Map() }, wait: null, parts: [] };
}

export async function readLedgers(): Promise<Map<string, Ledger>> {
  const ledgers = new Map<string, Ledger>();
  for await (const item of mainTable.rows({ pk: PARTITION }, itemSchema)) {
    const ledger = ledgers.get(item.recipientId) ?? emptyLedger(item.recipientId);
    ledgers.set(item.recipientId, ledger);
    if (item.wait) ledger.wait = item.wait;
    else ledger.parts.push(item.sk);
    for (const [line, since] of item.down ? unpackJson(item.down, downSchema) : []) {
      ledger.told.down.set(line, since);
    }
    for (const [key, level, keepUntil] of item.marks ? unpackJson(item.marks, marksSchema) : []) {
      ledger.told.marks.set(key, { level, keepUntil });
    }
  }
  return ledgers;
}

export function saveWait(recipientId: string, wait: Wait | null): Promise<void> {
  const key = waitKeyOf(recipientId);
  return wait ? mainTable.put({ ...key, recipientId, wait }) : mainTable.delete(key);
}

/** Replaces what a ledger holds and ends its wait. */
export function ledgerWrites({ recipientId, parts }: Ledger, told: Told): Write[] {
  const marks = [...told.marks].map(([key, { level, keepUntil }]) => [key, level, keepUntil]);
  const items = [
    ...chunks([...told.down], MARKS_PER_PART).map((part) => ({ down: packJson(part) })),
    ...chunks(marks, MARKS_PER_PART).map((part) => ({ marks: packJson(part) })),
  ].map((fields, part) => ({ ...keyOf(`${recipientId}#${part}`), recipientId, ...fields }));
  const spare = parts.filter((sk) => !items.some((item) => item.sk === sk));
  return [
    ...items.map((item) => mainTable.toPut(item)),
    ...[...spare.map(keyOf), waitKeyOf(recipientId)].map((key) => mainTable.toDelete(key)),
  ];
}

export function deleteLedger({ recipientId, parts }: Ledger): Promise<void> {
  return mainTable.deleteAll([...parts.map(keyOf), waitKeyOf(recipientId)]);
}

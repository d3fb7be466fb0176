import * as z from 'zod';
import { chunks } from '../platform/chunks';
import type { Write } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';
import { bytesSchema, packJson, unpackJson } from '../platform/packed-json';
import { waitSchema, type Wait } from './digest-timing';

/** Keeps a part well within DynamoDB's 400 KB. */
const MARKS_PER_PART = 8000;
const WAIT = 'WAIT';

/** What a recipient has been told. Each key is a notice's kind, a space and a name. */
export interface Told {
  /** What it believes to be still so, by the subject's id, and since when. */
  lasting: Map<string, number>;
  /** What is told once: the highest level told, and when that may be forgotten. */
  marks: Map<string, { level: number; keepUntil: number }>;
}

export interface ToldRecord {
  recipientId: string;
  told: Told;
  wait: Wait | null;
  /** The items that hold `told`. */
  parts: string[];
}

/** One partition for every recipient, so that a check reads them all with one query. */
const recordParts = defineEntity({
  name: 'Part of what a recipient has been told, or its wait for a digest',
  pk: 'NOTICE_LEDGERS',
  sk: '{recipientId}#{part}',
  schema: z.object({
    recipientId: z.string(),
    part: z.string(),
    wait: waitSchema.optional(),
    down: bytesSchema.optional(),
    marks: bytesSchema.optional(),
  }),
  onlyInKey: ['part'],
  bound: '8,000 marks, compressed',
});

const lastingSchema = z.array(z.tuple([z.string(), z.number()]));
const marksSchema = z.array(z.tuple([z.string(), z.number(), z.number()]));

/** An outage is stored under its bare line number, as the first release wrote it. */
const storedName = (name: string) => name.replace(/^offline /, '');
const fullName = (stored: string) => (stored.includes(' ') ? stored : `offline ${stored}`);

export function emptyRecord(recipientId: string): ToldRecord {
  return { recipientId, told: { lasting: new Map(), marks: new Map() }, wait: null, parts: [] };
}

export async function readRecords(): Promise<Map<string, ToldRecord>> {
  const records = new Map<string, ToldRecord>();
  for await (const item of recordParts.rows({})) {
    const record = records.get(item.recipientId) ?? emptyRecord(item.recipientId);
    records.set(item.recipientId, record);
    if (item.wait) record.wait = item.wait;
    else record.parts.push(item.part);
    for (const [name, since] of item.down ? unpackJson(item.down, lastingSchema) : []) {
      record.told.lasting.set(fullName(name), since);
    }
    for (const [key, level, keepUntil] of item.marks ? unpackJson(item.marks, marksSchema) : []) {
      record.told.marks.set(key, { level, keepUntil });
    }
  }
  return records;
}

export function saveWait(recipientId: string, wait: Wait | null): Promise<void> {
  const key = { recipientId, part: WAIT };
  return wait ? recordParts.put({ ...key, wait }) : recordParts.delete(key);
}

/** Replaces what a record holds and ends its wait. */
export function recordWrites({ recipientId, parts }: ToldRecord, told: Told): Write[] {
  const lasting = [...told.lasting].map(([name, since]) => [storedName(name), since]);
  const marks = [...told.marks].map(([key, { level, keepUntil }]) => [key, level, keepUntil]);
  const items = [
    ...chunks(lasting, MARKS_PER_PART).map((part) => ({ down: packJson(part) })),
    ...chunks(marks, MARKS_PER_PART).map((part) => ({ marks: packJson(part) })),
  ].map((fields, part) => ({ recipientId, part: String(part), ...fields }));
  const spare = parts.filter((part) => !items.some((item) => item.part === part));
  return [
    ...items.map((item) => recordParts.toPut(item)),
    ...[...spare, WAIT].map((part) => recordParts.toDelete({ recipientId, part })),
  ];
}

export function deleteRecord({ recipientId, parts }: ToldRecord): Promise<void> {
  return recordParts.deleteAll([...parts, WAIT].map((part) => ({ recipientId, part })));
}

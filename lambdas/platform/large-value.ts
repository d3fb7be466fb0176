import { createHash } from 'node:crypto';
import pMap from 'p-map';
import * as z from 'zod';
import { defineEntity } from './entity';
import { bytesSchema, packJson, unpackJson } from './packed-json';

const PART_BYTES = 300_000;

const parts = defineEntity({
  name: 'Part of a value too large for one item',
  pk: 'LARGE#{name}',
  sk: '{edition}#{part}',
  schema: z.object({ edition: z.string(), part: z.string(), bytes: bytesSchema }),
  onlyInKey: ['edition', 'part'],
  bound: '300,000 bytes',
});

/**
 * Stores a value of any size, and resolves to the edition that reads it. Its owner keeps that in an
 * item of its own, so nobody reads half a value. `current` stays for those who are reading it.
 */
export async function saveLargeValue(name: string, value: unknown, current?: string) {
  const packed = packJson(value);
  const edition = createHash('sha256').update(packed).digest('hex').slice(0, 24);
  if (edition === current) return edition;

  const outdated = (await parts.query({ name })).filter((part) => part.edition !== current);
  await parts.deleteAll(outdated.map((part) => ({ name, ...part })));
  const pieces = Array.from({ length: Math.ceil(packed.length / PART_BYTES) }, (_, position) => ({
    part: String(position).padStart(6, '0'),
    bytes: packed.subarray(position * PART_BYTES, (position + 1) * PART_BYTES),
  }));
  await pMap(pieces, (piece) => parts.put({ name, edition, ...piece }), { concurrency: 4 });
  return edition;
}

export async function readLargeValue<Value>(
  name: string,
  edition: string,
  schema: z.ZodType<Value>,
): Promise<Value> {
  const stored = await parts.query({ name, edition });
  return unpackJson(Buffer.concat(stored.map((part) => part.bytes)), schema);
}

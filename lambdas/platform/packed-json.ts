import { gunzipSync, gzipSync } from 'node:zlib';
import * as z from 'zod';
import { restoreUnknownFields } from './unknown-fields';

export const bytesSchema: z.ZodType<Uint8Array> = z.instanceof(Uint8Array);

export function packJson(value: unknown): z.infer<typeof bytesSchema> {
  return gzipSync(JSON.stringify(value));
}

export function unpackJson<Value>(bytes: Uint8Array, schema: z.ZodType<Value>): Value {
  return schema.parse(JSON.parse(gunzipSync(bytes).toString()));
}

/** `unpackJson` for what is read by the thousand. The schema is compiled at its first use. */
export function unpacker<Value>(schema: z.ZodType<Value>): (bytes: Uint8Array) => Value {
  let compiled: z.ZodType<Value> | undefined;
  return (bytes) => unpackJson(bytes, (compiled ??= z.compile(schema)));
}

/** As `unpackJson`, with the fields that the schema does not know, for a value that is packed again. */
export function unpackWhole<Value>(bytes: Uint8Array, schema: z.ZodType<Value>): Value {
  const stored = unpackJson(bytes, z.unknown());
  const value = schema.parse(stored);
  restoreUnknownFields(value, stored);
  return value;
}

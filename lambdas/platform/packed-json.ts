import { gunzipSync, gzipSync } from 'node:zlib';
import * as z from 'zod';

export const bytesSchema = z.instanceof(Uint8Array);

export function packJson(value: unknown): z.infer<typeof bytesSchema> {
  return gzipSync(JSON.stringify(value));
}

export function unpackJson<Value>(bytes: Uint8Array, schema: z.ZodType<Value>): Value {
  return schema.parse(JSON.parse(gunzipSync(bytes).toString()));
}

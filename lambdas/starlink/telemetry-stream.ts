import * as z from 'zod';
import { SECOND } from '#shared/time/durations';
import type { StarlinkClient } from './client';
import { StarlinkError } from './errors';
import { rowReader, type StreamRow } from './stream-row';

const DEVICE_KINDS = { u: 'terminal', r: 'router', i: 'ip' } as const;

const replySchema = z.object({
  data: z.object({
    columnNamesByDeviceType: z.record(z.string(), z.array(z.string()).catch([])).nullish(),
    // Checked as a whole: `z.array` would visit and copy each of up to 65,000 rows.
    values: z.custom<unknown[]>(Array.isArray).nullish(),
  }),
  metadata: z
    .object({
      enums: z.object({
        AlertsByDeviceType: z.record(z.string(), z.record(z.string(), z.string()).catch({})),
      }),
    })
    .nullable()
    .catch(null),
});

export interface StreamBatch {
  rows: StreamRow[];
  /** How many rows Starlink sent, including those of unknown types and unreadable ones. */
  received: number;
  unreadable: number;
}

export function parseStreamReply(reply: unknown): StreamBatch {
  const parsed = replySchema.safeParse(reply);
  if (!parsed.success) {
    throw new StarlinkError('unknown_outcome', "Starlink's telemetry reply could not be read");
  }
  const { data, metadata } = parsed.data;
  const layouts = Object.entries(DEVICE_KINDS).map(([letter, kind]) => {
    const names = data.columnNamesByDeviceType?.[letter] ?? [];
    const alertNames = metadata?.enums.AlertsByDeviceType[letter] ?? {};
    // The type letter comes first today; a reply that moves its column is still understood.
    const typeColumn = Math.max(0, names.indexOf('DeviceType'));
    return { letter, typeColumn, read: rowReader(kind, names, alertNames) };
  });

  const batch: StreamBatch = { rows: [], received: data.values?.length ?? 0, unreadable: 0 };
  for (const values of data.values ?? []) {
    if (!Array.isArray(values)) {
      batch.unreadable++;
      continue;
    }
    const layout = layouts.find(({ letter, typeColumn }) => values[typeColumn] === letter);
    if (!layout) continue;
    const row = layout.read(values);
    if (row.deviceId && Number.isSafeInteger(row.at) && row.at > 0) batch.rows.push(row);
    else batch.unreadable++;
  }
  return batch;
}

/** Each answer moves Starlink's cursor for good, so a read that got no answer may have lost rows. */
export async function readStream(
  starlink: StarlinkClient,
  request: { batchSize: number; maxLingerMs: number },
): Promise<StreamBatch> {
  const reply = await starlink.send({
    method: 'POST',
    path: '/telemetry/stream',
    body: request,
    timeoutMs: request.maxLingerMs + 20 * SECOND,
  });
  return parseStreamReply(reply);
}

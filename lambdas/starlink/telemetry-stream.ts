import * as z from 'zod';
import { normaliseDeviceId } from '#shared/fleet/ids';
import { SECOND } from '#shared/time/durations';
import type { StarlinkClient } from './client';
import { StarlinkError } from './errors';

const DEVICE_KINDS = { u: 'terminal', r: 'router', i: 'ip' } as const;
type RowKind = (typeof DEVICE_KINDS)[keyof typeof DEVICE_KINDS];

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

/** Column positions and alert names hold for one device type in one reply only. */
interface Layout {
  letter: string;
  kind: RowKind;
  typeColumn: number;
  columns: Map<string, number>;
  alertNames: Record<string, string>;
}

const NO_ALERTS: readonly string[] = [];

/** One row of the stream. Any value may be missing, so each getter can give null. */
export class StreamRow {
  readonly kind: RowKind;
  readonly deviceId: string;
  /** Epoch milliseconds. Nanoseconds exceed what JavaScript and the DynamoDB SDK hold exactly. */
  readonly at: number;

  constructor(
    private readonly layout: Layout,
    private readonly values: unknown[],
  ) {
    this.kind = layout.kind;
    this.deviceId = normaliseDeviceId(this.text('DeviceId') ?? '');
    this.at = Math.round(Number(this.value('UtcTimestampNs') ?? NaN) / 1e6);
  }

  value(column: string): unknown {
    const position = this.layout.columns.get(column);
    return position === undefined ? null : (this.values[position] ?? null);
  }

  number(column: string): number | null {
    const value = this.value(column);
    return typeof value === 'number' && Number.isFinite(value) ? value : null;
  }

  text(column: string): string | null {
    const value = this.value(column);
    return typeof value === 'string' ? value : null;
  }

  flag(column: string): boolean | null {
    const value = this.value(column);
    return typeof value === 'boolean' ? value : null;
  }

  /** Starlink's replies name the column `ActiveAlerts`, and its documentation `ActiveAlert`. */
  alerts(): readonly string[] {
    const codes = this.value('ActiveAlerts') ?? this.value('ActiveAlert');
    if (!Array.isArray(codes) || codes.length === 0) return NO_ALERTS;
    return codes.map((code) => this.layout.alertNames[String(code)] ?? `alert_${code}`).sort();
  }
}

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
  const layouts = Object.entries(DEVICE_KINDS).map(([letter, kind]): Layout => {
    const names = data.columnNamesByDeviceType?.[letter] ?? [];
    const columns = new Map(names.map((name, position) => [name, position]));
    const alertNames = metadata?.enums.AlertsByDeviceType[letter] ?? {};
    // The type letter comes first today; a reply that moves its column is still understood.
    return { letter, kind, typeColumn: columns.get('DeviceType') ?? 0, columns, alertNames };
  });

  const batch: StreamBatch = { rows: [], received: data.values?.length ?? 0, unreadable: 0 };
  for (const values of data.values ?? []) {
    if (!Array.isArray(values)) {
      batch.unreadable++;
      continue;
    }
    const layout = layouts.find(({ letter, typeColumn }) => values[typeColumn] === letter);
    if (!layout) continue;
    const row = new StreamRow(layout, values);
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

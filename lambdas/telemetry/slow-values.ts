import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { normaliseDeviceId } from '#shared/fleet/ids';
import { MINUTE, SECOND } from '#shared/time/durations';
import type { Line } from '../fleet/line';
import { bytesSchema, packJson, unpackJson } from '../platform/packed-json';
import { telemetryTable } from '../platform/tables';
import type { StreamRow } from '../starlink/telemetry-stream';
import { blockOf } from './block-store';

/** A row's time less its uptime wobbles a little. Beyond this, the device has restarted. */
const BOOT_TOLERANCE = MINUTE;

const addresses = z.array(z.string());

const valuesSchema = z
  .object({
    softwareVersion: z.string(),
    bootedAt: z.number(),
    isRepeater: z.boolean(),
    isBypassed: z.boolean(),
    hops: z.number(),
    ip: z.object({ at: z.number(), ipv4: addresses, ipv6Ue: addresses, ipv6Cpe: addresses }),
  })
  .partial();
export type SlowValues = z.infer<typeof valuesSchema>;

/** One item holds one kind of row for one block of lines, by `lineIndex:slot`. */
const itemSchema = z.object({
  sk: z.string(),
  devices: bytesSchema.transform((bytes) => unpackJson(bytes, z.record(z.string(), valuesSchema))),
});

export interface PlacedRow {
  lineIndex: number;
  slot: number;
  row: StreamRow;
}

function withAddresses(known: SlowValues, row: StreamRow): SlowValues {
  if (known.ip && known.ip.at > row.at) return known;
  const list = (column: string) => addresses.catch([]).parse(row.value(column)).sort();
  const lists = { ipv4: list('Ipv4'), ipv6Ue: list('Ipv6Ue'), ipv6Cpe: list('Ipv6Cpe') };
  const isSame = isDeepStrictEqual(known.ip, { ...lists, at: known.ip?.at });
  return isSame ? known : { ip: { ...lists, at: row.at } };
}

/** `known` itself where the row changes nothing. A value that the row lacks is kept. */
function withRow(known: SlowValues, row: StreamRow): SlowValues {
  if (row.kind === 'ip') return withAddresses(known, row);
  const isRouter = row.kind === 'router';
  const uptime = row.number(isRouter ? 'WifiUptimeS' : 'Uptime');
  const bootedAt = uptime === null ? null : Math.floor(row.at / SECOND - uptime) * SECOND;
  const hasRestarted =
    bootedAt !== null && Math.abs(bootedAt - (known.bootedAt ?? -Infinity)) > BOOT_TOLERANCE;
  const next = {
    bootedAt: hasRestarted ? bootedAt : known.bootedAt,
    softwareVersion:
      row.text(isRouter ? 'WifiSoftwareVersion' : 'RunningSoftwareVersion')?.slice(0, 100) ??
      known.softwareVersion,
    isRepeater: row.flag('WifiIsRepeater') ?? known.isRepeater,
    isBypassed: row.flag('WifiIsBypassed') ?? known.isBypassed,
    hops: row.number('WifiHopsFromController') ?? known.hops,
  };
  const isSame =
    !hasRestarted &&
    next.softwareVersion === known.softwareVersion &&
    next.isRepeater === known.isRepeater &&
    next.isBypassed === known.isBypassed &&
    next.hops === known.hops;
  return isSame ? known : next;
}

/** The collector's copy of an account's slow values, which lets it write only what changed. */
export class SlowValueWriter {
  private constructor(
    private readonly pk: string,
    private readonly items: Map<string, Record<string, SlowValues>>,
  ) {}

  static async checkOut(accountNumber: string): Promise<SlowValueWriter> {
    const pk = `SLOW#${accountNumber}`;
    const items = await telemetryTable.query({ pk }, itemSchema);
    return new SlowValueWriter(pk, new Map(items.map(({ sk, devices }) => [sk, devices])));
  }

  async note(rows: PlacedRow[]): Promise<void> {
    const changed = new Set<string>();
    for (const { lineIndex, slot, row } of rows) {
      const sk = `${blockOf(lineIndex)}#${row.kind}`;
      const devices = this.items.get(sk) ?? {};
      const known = devices[`${lineIndex}:${slot}`] ?? {};
      const values = withRow(known, row);
      if (values === known) continue;
      devices[`${lineIndex}:${slot}`] = values;
      this.items.set(sk, devices);
      changed.add(sk);
    }
    await telemetryTable.putAll(
      [...changed].map((sk) => ({ pk: this.pk, sk, devices: packJson(this.items.get(sk)) })),
    );
  }
}

/** By slot. */
export async function readSlowValues(line: Line): Promise<SlowValues[]> {
  const items = await telemetryTable.query(
    { pk: `SLOW#${line.accountNumber}`, prefix: `${blockOf(line.index)}#`, eventual: true },
    itemSchema,
  );
  return line.links.map((_, slot) =>
    items.reduce<SlowValues>(
      (values, { devices }) => ({ ...values, ...devices[`${line.index}:${slot}`] }),
      {},
    ),
  );
}

/** How many mesh links lie between a router and the dish. Null until it has reported. */
export async function findRouterHops(line: Line, routerId: string): Promise<number | null> {
  const slot = line.links.findLastIndex((link) => link.deviceId === normaliseDeviceId(routerId));
  return (await readSlowValues(line))[slot]?.hops ?? null;
}

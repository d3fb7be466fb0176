import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { normaliseDeviceId } from '#shared/fleet/ids';
import { MINUTE, SECOND } from '#shared/time/durations';
import type { Line } from '../lines/line';
import { bytesSchema, packJson, unpackJson } from '../platform/packed-json';
import { telemetryTable } from '../platform/tables';
import type { StreamRow } from '../starlink/stream-row';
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
const itemSchema = z.object({ sk: z.string(), devices: bytesSchema });
const devicesSchema = z.record(z.string(), valuesSchema);

function withAddresses(known: SlowValues, { at, addresses: lists }: StreamRow): SlowValues {
  if (!lists || (known.ip && known.ip.at > at)) return known;
  const isSame = isDeepStrictEqual(known.ip, { ...lists, at: known.ip?.at });
  return isSame ? known : { ip: { ...lists, at } };
}

/** `known` itself where the row changes nothing. A value that the row lacks is kept. */
function withRow(known: SlowValues, row: StreamRow): SlowValues {
  if (row.kind === 'ip') return withAddresses(known, row);
  const bootedAt = row.uptime === null ? null : Math.floor(row.at / SECOND - row.uptime) * SECOND;
  const hasRestarted =
    bootedAt !== null && Math.abs(bootedAt - (known.bootedAt ?? -Infinity)) > BOOT_TOLERANCE;
  const softwareVersion = row.softwareVersion ?? known.softwareVersion;
  const isRepeater = row.isRepeater ?? known.isRepeater;
  const isBypassed = row.isBypassed ?? known.isBypassed;
  const hops = row.hops ?? known.hops;
  const isSame =
    !hasRestarted &&
    softwareVersion === known.softwareVersion &&
    isRepeater === known.isRepeater &&
    isBypassed === known.isBypassed &&
    hops === known.hops;
  if (isSame) return known;
  return {
    bootedAt: hasRestarted ? bootedAt : known.bootedAt,
    softwareVersion,
    isRepeater,
    isBypassed,
    hops,
  };
}

/** An item, unpacked: by line index, then slot. */
type Devices = Map<number, (SlowValues | undefined)[]>;

function unpack(bytes: Uint8Array): Devices {
  const devices: Devices = new Map();
  for (const [name, values] of Object.entries(unpackJson(bytes, devicesSchema))) {
    const [lineIndex = 0, slot = 0] = name.split(':').map(Number);
    devices.set(lineIndex, Object.assign(devices.get(lineIndex) ?? [], { [slot]: values }));
  }
  return devices;
}

function pack(devices: Devices): Uint8Array {
  const named = [...devices].flatMap(([lineIndex, slots]) =>
    slots.flatMap((values, slot) => (values ? [[`${lineIndex}:${slot}`, values]] : [])),
  );
  return packJson(Object.fromEntries(named));
}

interface Item {
  /** What `devices` was unpacked from, or null once it has changed. */
  bytes: Uint8Array | null;
  devices: Devices;
}

type ItemsByKind = Record<StreamRow['kind'], (Item | undefined)[]>;

const KINDS = ['terminal', 'router', 'ip'] as const;
const sortKey = (block: number, kind: StreamRow['kind']) => `${block}#${kind}`;

/** By account. Few items change from one minute to the next, and unpacking them all is slow. */
const lastCheckedOut = new Map<string, ItemsByKind>();

/** The collector's copy of an account's slow values, which lets it write only what changed. */
export class SlowValueWriter {
  private readonly changed = new Map<string, Item>();

  private constructor(
    private readonly pk: string,
    private readonly items: ItemsByKind,
  ) {}

  static async checkOut(accountNumber: string): Promise<SlowValueWriter> {
    const pk = `SLOW#${accountNumber}`;
    const earlier = lastCheckedOut.get(accountNumber);
    const items: ItemsByKind = { terminal: [], router: [], ip: [] };
    for await (const { sk, devices: bytes } of telemetryTable.rows({ pk }, itemSchema)) {
      const block = parseInt(sk, 10);
      const kind = KINDS.find((each) => sk === sortKey(block, each));
      if (!kind) continue;
      const known = earlier?.[kind][block];
      const isSame = known?.bytes && Buffer.compare(known.bytes, bytes) === 0;
      items[kind][block] = isSame ? known : { bytes, devices: unpack(bytes) };
    }
    lastCheckedOut.set(accountNumber, items);
    return new SlowValueWriter(pk, items);
  }

  note(lineIndex: number, slot: number, row: StreamRow): void {
    const block = blockOf(lineIndex);
    const item = (this.items[row.kind][block] ??= { bytes: null, devices: new Map() });
    const slots = item.devices.get(lineIndex) ?? [];
    const known = slots[slot] ?? {};
    const values = withRow(known, row);
    if (values === known) return;
    slots[slot] = values;
    item.devices.set(lineIndex, slots);
    item.bytes = null;
    this.changed.set(sortKey(block, row.kind), item);
  }

  async save(): Promise<void> {
    await telemetryTable.putAll(
      [...this.changed].map(([sk, { devices }]) => ({ pk: this.pk, sk, devices: pack(devices) })),
    );
    this.changed.clear();
  }
}

/** By slot. */
export async function readSlowValues(line: Line): Promise<SlowValues[]> {
  const items = await telemetryTable.query(
    { pk: `SLOW#${line.accountNumber}`, prefix: `${blockOf(line.index)}#`, eventual: true },
    itemSchema,
  );
  const kinds = items.map(({ devices }) => unpackJson(devices, devicesSchema));
  return line.links.map((_, slot) =>
    kinds.reduce<SlowValues>(
      (values, devices) => ({ ...values, ...devices[`${line.index}:${slot}`] }),
      {},
    ),
  );
}

/** How many mesh links lie between a router and the dish. Null until it has reported. */
export async function findRouterHops(line: Line, routerId: string): Promise<number | null> {
  const slot = line.links.findLastIndex((link) => link.deviceId === normaliseDeviceId(routerId));
  return (await readSlowValues(line))[slot]?.hops ?? null;
}

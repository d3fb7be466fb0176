import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { normaliseDeviceId } from '#shared/fleet/ids';
import { MINUTE, SECOND } from '#shared/time/durations';
import type { Line } from '../lines/line';
import { Cache } from '../platform/cache';
import { defineEntity } from '../platform/entity';
import { bytesSchema, packJson, unpacker } from '../platform/packed-json';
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
const slowValues = defineEntity({
  name: 'Software versions, boot times and addresses',
  table: telemetryTable,
  pk: 'SLOW#{accountNumber}',
  sk: '{block}#{kind}',
  schema: z.object({ block: z.coerce.number(), kind: z.string(), devices: bytesSchema }),
  onlyInKey: ['block', 'kind'],
  bound: 'Under 200 bytes, before compression, for each of at most 50 slots of 64 lines',
});
const unpackNamed = unpacker(z.record(z.string(), valuesSchema));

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
  for (const [name, values] of Object.entries(unpackNamed(bytes))) {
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

/** By account. Few items change from one minute to the next, and unpacking them all is slow. */
const lastCheckedOut = new Cache<ItemsByKind>(10 * MINUTE);

/** Reads every item, and unpacks only those whose bytes differ from the `earlier` ones. */
async function readItems(accountNumber: string, earlier?: ItemsByKind): Promise<ItemsByKind> {
  const items: ItemsByKind = { terminal: [], router: [], ip: [] };
  for await (const { block, devices: bytes, ...row } of slowValues.rows({ accountNumber })) {
    const kind = KINDS.find((each) => each === row.kind);
    if (!kind) continue;
    const known = earlier?.[kind][block];
    const isSame = known?.bytes && Buffer.compare(known.bytes, bytes) === 0;
    items[kind][block] = isSame ? known : { bytes, devices: unpack(bytes) };
  }
  return items;
}

/** The collector's copy of an account's slow values, which lets it write only what changed. */
export class SlowValueWriter {
  private readonly changed = new Map<Item, { block: number; kind: StreamRow['kind'] }>();

  private constructor(
    private readonly accountNumber: string,
    private readonly items: ItemsByKind,
  ) {}

  static async checkOut(accountNumber: string): Promise<SlowValueWriter> {
    // Another collector may have written since, so each check-out has a stamp of its own.
    const items = await lastCheckedOut.get(
      accountNumber,
      (earlier) => readItems(accountNumber, earlier),
      Symbol(),
    );
    return new SlowValueWriter(accountNumber, items);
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
    this.changed.set(item, { block, kind: row.kind });
  }

  async save(): Promise<void> {
    const { accountNumber } = this;
    await slowValues.putAll(
      [...this.changed].map(([{ devices }, key]) => ({
        accountNumber,
        ...key,
        devices: pack(devices),
      })),
    );
    this.changed.clear();
  }
}

/** By slot. */
export async function readSlowValues(line: Line): Promise<SlowValues[]> {
  const items = await slowValues.query(
    { accountNumber: line.accountNumber, block: blockOf(line.index) },
    { eventual: true },
  );
  const kinds = items.map(({ devices }) => unpackNamed(devices));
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

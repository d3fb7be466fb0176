import * as z from 'zod';
import { MINUTE } from '#shared/time/durations';
import type { Line } from '../lines/line';
import { Cache } from '../platform/cache';
import { defineEntity } from '../platform/entity';
import { bytesSchema, unpackJson } from '../platform/packed-json';
import { telemetryTable } from '../platform/tables';
import { blockOf } from '../telemetry/block-store';
import { staySchema, type Stay } from './stay';

/** By line index. */
export type Stays = Map<number, Stay[]>;

const packedStays = {
  table: telemetryTable,
  sk: '{part}' as const,
  schema: z.object({ part: z.coerce.number(), stays: bytesSchema }),
  onlyInKey: ['part'],
};

export const stayBlocks = defineEntity({
  ...packedStays,
  name: "Terminals' newest cells",
  pk: 'CELLS#{accountNumber}',
  bound: 'Under 300 bytes, before compression, for each terminal of 64 lines',
});

export const LINES_PER_ROAMING_PART = 2048;

/** A copy of the few stays that the map and Needs Attention need, so that they read no others. */
export const roamingParts = defineEntity({
  ...packedStays,
  name: 'Cells of lines that move or are away',
  pk: 'ROAMING#{accountNumber}',
  bound: 'Under 30 bytes for each terminal of at most 2,048 lines',
});

/** Changes before any of an account's stays do. */
export const stayStamps = defineEntity({
  name: 'Stamp of the newest cells',
  table: telemetryTable,
  pk: 'CELLS_STAMP#{accountNumber}',
  sk: 'STAMP',
  schema: z.object({ stamp: z.string() }),
  bound: 'One id',
});

const entriesSchema = z.array(z.tuple([z.int(), z.array(staySchema)]));

export function unpackStays(items: { stays: Uint8Array }[]): Stays {
  return new Map(items.flatMap(({ stays }) => unpackJson(stays, entriesSchema)));
}

export async function readStays({ accountNumber, index }: Line): Promise<Stay[]> {
  const item = await stayBlocks.get({ accountNumber, part: blockOf(index) }, { eventual: true });
  return unpackStays(item ? [item] : []).get(index) ?? [];
}

const unpacked = new Cache<Stays>(10 * MINUTE);

export async function readRoamingStays(accountNumber: string): Promise<Stays> {
  const items = await roamingParts.query({ accountNumber }, { eventual: true });
  const stamp = Buffer.concat(items.map(({ stays }) => stays)).toString('latin1');
  return unpacked.get(accountNumber, () => unpackStays(items), stamp);
}

import * as z from 'zod';
import { normaliseDeviceId } from '#shared/fleet/ids';
import type { Kit } from '#shared/terminals/contracts';
import type { Write } from '../../platform/dynamo';
import { defineEntity } from '../../platform/entity';

/** Starlink lists a suspended line's kit as free, though it is still on its customer's roof. */
const heldKits = defineEntity({
  name: 'Kit held for a suspended line',
  pk: 'HELD_KITS',
  sk: '{deviceId}',
  schema: z.object({ deviceId: z.string(), serviceLineNumber: z.string() }),
  bound: 'Two ids',
});

const keyOf = (terminalId: string) => ({ deviceId: normaliseDeviceId(terminalId) });

export function holdWrites(serviceLineNumber: string, kits: Kit[]): Write[] {
  return kits.map((kit) => heldKits.toPut({ ...keyOf(kit.terminalId), serviceLineNumber }));
}

export function releaseWrites(kits: Kit[]): Write[] {
  return kits.map((kit) => heldKits.toDelete(keyOf(kit.terminalId)));
}

/** The suspended line that a terminal is held for, if any. */
export async function findHoldingLine(terminalId: string): Promise<string | null> {
  return (await heldKits.get(keyOf(terminalId)))?.serviceLineNumber ?? null;
}

export async function loadIsHeld(): Promise<(kit: Kit) => boolean> {
  const ids = new Set((await heldKits.query({})).map((held) => held.deviceId));
  return (kit) => ids.has(normaliseDeviceId(kit.terminalId));
}

export async function hasHeldKits(): Promise<boolean> {
  return (await heldKits.query({}, { limit: 1 })).length > 0;
}

import * as z from 'zod';
import { normaliseDeviceId } from '#shared/fleet/ids';
import { kitSchema } from '#shared/terminals/contracts';
import { READD_WAIT_MS } from '#shared/terminals/devices';
import { toIso } from '#shared/time/durations';
import { actorSchema } from '../../audit/audit-log';
import type { Write } from '../../platform/dynamo';
import { defineEntity } from '../../platform/entity';
import { EXISTS } from '../../platform/tables';

const removalSchema = z.object({
  accountNumber: z.string(),
  serviceLineNumber: z.string(),
  kit: kitSchema,
  actor: actorSchema,
  reason: z.string(),
  askedAt: z.number(),
  /** Whether the history already says that it is partial. */
  isPartial: z.boolean(),
});
export type Removal = z.infer<typeof removalSchema>;

/** Written before Starlink is asked, and deleted with the write that ends the removal. */
const openRemovals = defineEntity({
  name: 'Open terminal removal',
  pk: 'OPEN_REMOVALS',
  sk: '{serviceLineNumber}#{deviceId}',
  schema: removalSchema,
  bound: 'One kit',
});

const waits = defineEntity({
  name: "A removed terminal's wait",
  pk: 'READD_WAITS',
  sk: '{deviceId}',
  schema: z.object({ deviceId: z.string(), until: z.number() }),
  expiry: { after: '10 minutes', at: ({ until }) => until },
  bound: 'Fixed fields',
});

const removedKits = defineEntity({
  name: 'Terminal removed from a line',
  pk: 'REMOVED#{serviceLineNumber}',
  sk: '{deviceId}',
  schema: kitSchema.extend({ removedAt: z.string() }),
  bound: 'One kit',
});

function keyOf({ serviceLineNumber, kit }: Removal) {
  return { serviceLineNumber, deviceId: normaliseDeviceId(kit.terminalId) };
}

export function findOpenRemoval(serviceLineNumber: string, terminalId: string) {
  return openRemovals.get({ serviceLineNumber, deviceId: normaliseDeviceId(terminalId) });
}

export function listOpenRemovals(): Promise<Removal[]> {
  return openRemovals.query({});
}

export function openRemoval(removal: Removal): Promise<void> {
  return openRemovals.put({ ...removal, ...keyOf(removal) });
}

export function partialWrite(removal: Removal): Write {
  return openRemovals.toSet(keyOf(removal), { isPartial: true }, { condition: EXISTS });
}

export function closingWrite(removal: Removal): Write {
  return openRemovals.toDelete(keyOf(removal), { condition: EXISTS });
}

/** Starts the terminal's wait, and lists it among the line's removed ones. */
export function removedWrites(removal: Removal, now: number): Write[] {
  const key = keyOf(removal);
  return [
    waits.toPut({ deviceId: key.deviceId, until: now + READD_WAIT_MS }),
    removedKits.toPut({ ...key, ...removal.kit, removedAt: toIso(now) }),
  ];
}

export function removedFrom(serviceLineNumber: string) {
  return removedKits.query({ serviceLineNumber });
}

/** Resolves to a function that says how long a terminal must still wait before it joins any line. */
export async function loadWaits(): Promise<(terminalId: string) => number> {
  const ends = new Map((await waits.query({})).map(({ deviceId, until }) => [deviceId, until]));
  return (terminalId) => Math.max(0, (ends.get(normaliseDeviceId(terminalId)) ?? 0) - Date.now());
}

import * as z from 'zod';
import { normaliseDeviceId } from '#shared/fleet/ids';
import { kitSchema } from '#shared/terminals/contracts';
import { READD_WAIT_MS } from '#shared/terminals/devices';
import { toIso } from '#shared/time/durations';
import { actorSchema } from '../audit/audit-log';
import type { Write } from '../platform/dynamo';
import { EXISTS, mainTable, ttlAt } from '../platform/tables';

const OPEN = 'OPEN_REMOVALS';
const WAITS = 'READD_WAITS';

/** Written before Starlink is asked, and deleted with the write that ends the removal. */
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

function keyOf(serviceLineNumber: string, terminalId: string) {
  return { pk: OPEN, sk: `${serviceLineNumber}#${normaliseDeviceId(terminalId)}` };
}

function itemOf(removal: Removal) {
  return { ...keyOf(removal.serviceLineNumber, removal.kit.terminalId), ...removal };
}

export function findOpenRemoval(serviceLineNumber: string, terminalId: string) {
  return mainTable.get(keyOf(serviceLineNumber, terminalId), removalSchema);
}

export function listOpenRemovals(): Promise<Removal[]> {
  return mainTable.query({ pk: OPEN }, removalSchema);
}

export function openRemoval(removal: Removal): Promise<void> {
  return mainTable.put(itemOf(removal));
}

export function partialWrite(removal: Removal): Write {
  return mainTable.toPut(itemOf({ ...removal, isPartial: true }), { condition: EXISTS });
}

export function closingWrite({ serviceLineNumber, kit }: Removal): Write {
  return mainTable.toDelete(keyOf(serviceLineNumber, kit.terminalId), { condition: EXISTS });
}

/** Starts the terminal's wait, and lists it among the line's removed ones. */
export function removedWrites({ serviceLineNumber, kit }: Removal, now: number): Write[] {
  const sk = normaliseDeviceId(kit.terminalId);
  const until = now + READD_WAIT_MS;
  return [
    mainTable.toPut({ pk: WAITS, sk, until, ttl: ttlAt(until) }),
    mainTable.toPut({ pk: `REMOVED#${serviceLineNumber}`, sk, ...kit, removedAt: toIso(now) }),
  ];
}

export function removedFrom(serviceLineNumber: string) {
  const schema = kitSchema.extend({ removedAt: z.string() });
  return mainTable.query({ pk: `REMOVED#${serviceLineNumber}` }, schema);
}

/** Resolves to a function that says how long a terminal must still wait before it joins any line. */
export async function loadWaits(): Promise<(terminalId: string) => number> {
  const rows = await mainTable.query(
    { pk: WAITS },
    z.object({ sk: z.string(), until: z.number() }),
  );
  const ends = new Map(rows.map(({ sk, until }) => [sk, until]));
  return (terminalId) => Math.max(0, (ends.get(normaliseDeviceId(terminalId)) ?? 0) - Date.now());
}

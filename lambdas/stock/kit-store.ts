import * as z from 'zod';
import { conflict } from '#shared/api/errors';
import { normaliseDeviceId } from '#shared/fleet/ids';
import { kitEventSchema } from '#shared/stock/contracts';
import { KIT_STATE_LABELS, kitStateSchema, whyNotSpare } from '#shared/stock/kit-state';
import { kitSchema, type Kit } from '#shared/terminals/contracts';
import { toIso } from '#shared/time/durations';
import { auditWrite, type Actor } from '../audit/audit-log';
import { storedKitOf } from '../line-commands/kits/line-terminals';
import { defineEntity } from '../platform/entity';

const recordSchema = z.object({
  kit: kitSchema,
  accountNumber: z.string(),
  state: kitStateSchema.exclude(['fitted']),
  place: z.string(),
  ownerId: z.string().nullable(),
  version: z.int(),
});
export type KitRecord = z.infer<typeof recordSchema>;

/** Starlink keeps no state, place or owner. Only a kit that something was said of has a record. */
const records = defineEntity({
  name: 'Kit in stock',
  pk: 'KIT_STOCK',
  sk: '{deviceId}',
  schema: recordSchema,
  bound: 'One kit',
});

const events = defineEntity({
  name: 'Change to a kit in stock',
  pk: 'KIT_HISTORY#{deviceId}',
  sk: '{at}#{number}',
  schema: kitEventSchema,
  bound: 'A note of at most 500 characters',
});

export async function loadKitRecords(): Promise<Map<string, KitRecord>> {
  const all = await records.query({});
  return new Map(all.map((record) => [normaliseDeviceId(record.kit.terminalId), record]));
}

/** Resolves to a function that says why a kit is not a spare for a client, if it is not. */
export async function loadWhyNotSpare() {
  const byId = await loadKitRecords();
  return (kit: Kit, clientId: string | null) =>
    whyNotSpare(byId.get(normaliseDeviceId(kit.terminalId)), clientId);
}

export async function isFaulty({ terminalId }: Kit): Promise<boolean> {
  return (await records.get({ deviceId: normaliseDeviceId(terminalId) }))?.state === 'faulty';
}

export function kitEvents(terminalId: string) {
  const deviceId = normaliseDeviceId(terminalId);
  return events.query({ deviceId }, { descending: true, limit: 200 });
}

interface Marking extends Pick<KitRecord, 'state'>, Partial<Pick<KitRecord, 'place' | 'ownerId'>> {
  actor: Actor;
  note: string;
  /** The version that a person was looking at. */
  seenVersion?: number;
}

/** A step that is repeated leaves no second entry. Resolves to the record's version. */
export async function markKit(kit: Kit, accountNumber: string, marking: Marking): Promise<number> {
  const { actor, note, seenVersion, ...fields } = marking;
  const deviceId = normaliseDeviceId(kit.terminalId);
  const saved = await records.change({ deviceId }, (stored, version) => {
    if (seenVersion === undefined && stored?.state === fields.state) return null;
    if (seenVersion !== undefined && seenVersion !== (stored?.version ?? 0)) {
      throw conflict('Someone else has changed this kit. Close this and look again.');
    }
    const after = { place: stored?.place ?? '', ownerId: stored?.ownerId ?? null, ...fields };
    const text = [KIT_STATE_LABELS[after.state], after.place, note].filter(Boolean).join(' · ');
    const at = toIso(Date.now());
    const subject = { type: 'kit', id: kit.terminalId };
    return {
      row: { ...after, kit: storedKitOf(kit), accountNumber, version },
      writes: [
        events.toPut({ deviceId, number: String(version), at, by: actor.name, text }),
        auditWrite({ actor, action: 'kit.marked', subject, accountNumber, after, notes: note }),
      ],
    };
  });
  return saved?.version ?? 0;
}

import * as z from 'zod';

/** A time in which a line gave no service, in epoch milliseconds. */
export const spellSchema = z.object({
  /** Stays the same when late readings move the start or the end. */
  outageId: z.string(),
  serviceLineNumber: z.string(),
  lineIndex: z.int(),
  /** `idle` is no outage: the line was cancelled, had no terminal, or was not in use yet. */
  kind: z.enum(['offline', 'no_service', 'idle']),
  start: z.number(),
  end: z.number().nullable(),
  /** The name of Starlink's last alert. */
  cause: z.string().nullable(),
});
export type Spell = z.infer<typeof spellSchema>;
export type Outage = Spell & { kind: 'offline' | 'no_service' };

export function isOutage(spell: Spell): spell is Outage {
  return spell.kind !== 'idle';
}

export const spellChangeSchema = z.object({
  before: spellSchema.nullable(),
  after: spellSchema.nullable(),
});
export type SpellChange = z.infer<typeof spellChangeSchema>;

export function newSpell(
  { serviceLineNumber, index }: { serviceLineNumber: string; index: number },
  kind: Spell['kind'],
  start: number,
  cause: string | null,
): Spell {
  const outageId = `${serviceLineNumber}.${kind}.${start}`;
  return {
    outageId,
    serviceLineNumber,
    lineIndex: index,
    kind,
    start,
    end: null,
    cause,
  };
}

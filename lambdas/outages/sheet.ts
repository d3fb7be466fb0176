import * as z from 'zod';
import { bytesSchema, unpackJson, unpackWhole } from '../platform/packed-json';
import { spellSchema, type Spell } from './spell';

const spellsSchema = z.array(spellSchema);

/** Spells of 64 lines, in one item. */
export const sheetSchema = z.object({ version: z.int(), spells: bytesSchema });
type Sheet = z.infer<typeof sheetSchema>;

export interface Edit {
  spell: Spell;
  isKept: boolean;
}

export function spellsOn(sheet: Sheet | null): Spell[] {
  return sheet ? unpackJson(sheet.spells, spellsSchema) : [];
}

export function editedSpells(sheet: Sheet | null, edits: Edit[]): Spell[] {
  const stored = sheet ? unpackWhole(sheet.spells, spellsSchema) : [];
  const spells = new Map(stored.map((spell) => [spell.outageId, spell]));
  for (const { spell, isKept } of edits) {
    if (isKept) spells.set(spell.outageId, spell);
    else spells.delete(spell.outageId);
  }
  return [...spells.values()];
}

import { isLongEnough, REPORT_PERIOD } from './follow-line';
import type { KnownTime } from './known-time';
import { newSpell, type Spell, type SpellChange } from './spell';

/** Shortens, splits or removes an ended outage in which the line turns out to have reported. */
export function correctSpell(spell: Spell, reportedAt: number[], known: KnownTime): SpellChange[] {
  const { kind, start, end, serviceLineNumber, lineIndex } = spell;
  if (kind !== 'offline' || end === null) return [];
  const inside = reportedAt
    .filter((at) => at > start - REPORT_PERIOD && at < end)
    .sort((a, b) => a - b);
  if (inside.length === 0) return [];

  const starts = [start, ...inside.map((at) => known.firstFrom(at + REPORT_PERIOD))];
  const pieces = starts
    .map((from, position) => ({
      ...newSpell({ serviceLineNumber, index: lineIndex }, kind, from, spell.cause),
      end: inside[position] ?? end,
    }))
    .filter((piece) => isLongEnough(known, piece.start, piece.end));
  const [first, ...others] = pieces;
  return [
    { before: spell, after: first ? { ...first, outageId: spell.outageId } : null },
    ...others.map((after) => ({ before: null, after })),
  ];
}

import pMap from 'p-map';
import { floorTo } from '#shared/telemetry/ranges';
import { DAY } from '#shared/time/durations';
import type { Line } from '../lines/line';
import { groupBy } from '../platform/chunks';
import { defineEntity } from '../platform/entity';
import { packJson } from '../platform/packed-json';
import { telemetryTable } from '../platform/tables';
import { blockOf } from '../telemetry/block-store';
import { editDay, OUTAGE_RETENTION, readDay, readRestOfMonth, type DayRef } from './day-sheets';
import { editedSpells, sheetSchema, spellsOn, type Edit } from './sheet';
import { isOutage, type Outage, type Spell, type SpellChange } from './spell';

const openSheets = defineEntity({
  name: 'Open outages of 64 lines',
  table: telemetryTable,
  pk: 'OUTAGES#{accountNumber}#open',
  sk: '{block}',
  schema: sheetSchema,
  bound: 'One spell of about 200 bytes for each of 64 lines',
});

function nextMonth(at: number): number {
  const date = new Date(at);
  return Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + 1);
}

/** An ended spell is filed under its last day in each month, so a month is read without later ones. */
function filingDays(start: number, end: number): number[] {
  const days = [];
  for (let at = Math.max(start, end - OUTAGE_RETENTION); at <= end; at = nextMonth(at)) {
    days.push(floorTo(Math.min(end, nextMonth(at) - 1), DAY));
  }
  return days;
}

interface FiledEdit extends Edit {
  block: number;
  /** Null on the open sheet. */
  day: number | null;
}

function editsOf(spell: Spell | null, isKept: boolean): FiledEdit[] {
  if (!spell) return [];
  const days = spell.end === null ? [null] : filingDays(spell.start, spell.end);
  return days.map((day) => ({ block: blockOf(spell.lineIndex), day, spell, isKept }));
}

/** `edits` are all of one sheet. */
async function editSheet(accountNumber: string, edits: FiledEdit[]): Promise<void> {
  const [first] = edits;
  if (!first) return;
  const { block, day } = first;
  if (day !== null) return editDay({ accountNumber, day, block }, edits);
  await openSheets.change({ accountNumber, block }, (sheet, version) => ({
    row: { version, spells: packJson(editedSpells(sheet, edits)) },
    isRepeatable: true,
  }));
}

/** Repeating this with the same changes is harmless. */
export async function applyChanges(accountNumber: string, changes: SpellChange[]): Promise<void> {
  const edits = changes.flatMap(({ before, after }) => [
    ...editsOf(before, false),
    ...editsOf(after, true),
  ]);
  // Days first, and readers take the open sheets first, so that none misses an outage as it ends.
  for (const isOpen of [false, true]) {
    const due = edits.filter(({ day }) => (day === null) === isOpen);
    const bySheet = groupBy(due, ({ day, block }) => `${day} ${block}`);
    await pMap(bySheet.values(), (own) => editSheet(accountNumber, own), { concurrency: 8 });
  }
}

/** Of two copies of a spell, the later in the list stands. */
function distinct(spells: Spell[]): Spell[] {
  return [...new Map(spells.map((spell) => [spell.outageId, spell])).values()];
}

export async function listOpenSpells(accountNumber: string): Promise<Spell[]> {
  return (await openSheets.query({ accountNumber })).flatMap(spellsOn);
}

/** Each month's first day that can hold a spell which touches the span. */
function monthsOf(from: number, to: number): number[] {
  const now = Date.now();
  const months = [];
  for (
    let at = Math.max(from, now - OUTAGE_RETENTION);
    at <= Math.min(to, now);
    at = nextMonth(at)
  ) {
    months.push(floorTo(at, DAY));
  }
  return months;
}

export async function listEndedSpells(accountNumber: string, from: number, to: number) {
  return (await pMap(monthsOf(from, to), (day) => readRestOfMonth(accountNumber, day))).flat();
}

/** At least every spell of an account that touches the span. */
export async function listSpells(accountNumber: string, from: number, to: number) {
  const open = await listOpenSpells(accountNumber);
  return distinct([...open, ...(await listEndedSpells(accountNumber, from, to))]);
}

/** Starlink holds readings back for at most 8 hours, so only an import changes an older day's sheet. */
const DAY_SETTLED_AFTER = 2 * DAY;

/** The same for one block of lines, without the open ones. For showing, settled days cost half. */
export async function listEndedInBlock(
  accountNumber: string,
  block: number,
  from: number,
  to: number,
  { isForShowing = false } = {},
) {
  const days = [];
  for (const first of monthsOf(from, to)) {
    for (let day = first; day < nextMonth(first) && day <= Date.now(); day += DAY) {
      days.push({ accountNumber, day, block });
    }
  }
  const settled = Date.now() - DAY_SETTLED_AFTER;
  const read = (ref: DayRef) => readDay(ref, { eventual: isForShowing && ref.day < settled });
  return distinct((await pMap(days, read, { concurrency: 16 })).flat());
}

/** For showing: a line's open spell, and at least its ended ones that touch the span. */
export async function listLineSpells({ accountNumber, index }: Line, from: number, to: number) {
  const block = blockOf(index);
  const open = await openSheets.get({ accountNumber, block });
  const ended = await listEndedInBlock(accountNumber, block, from, to, { isForShowing: true });
  return distinct([...spellsOn(open), ...ended]).filter((spell) => spell.lineIndex === index);
}

/** For showing: a line's open spell, and at least those that ended on these days. */
export async function listLineSpellsEnding(line: Line, firstDay: number, lastDay: number) {
  const { accountNumber, index } = line;
  const block = blockOf(index);
  const open = await openSheets.get({ accountNumber, block });
  const days = [];
  for (let day = firstDay; day <= lastDay; day += DAY) days.push({ accountNumber, day, block });
  const ended = await pMap(days, (day) => readDay(day, { eventual: true }), { concurrency: 16 });
  return distinct([...spellsOn(open), ...ended.flat()]).filter((each) => each.lineIndex === index);
}

export async function listOpenOutages(accountNumber: string): Promise<Outage[]> {
  return (await listOpenSpells(accountNumber)).filter(isOutage);
}

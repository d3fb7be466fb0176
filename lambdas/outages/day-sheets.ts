import * as z from 'zod';
import { DAY, toIso } from '#shared/time/durations';
import { groupBy } from '../platform/chunks';
import { defineEntity } from '../platform/entity';
import { log } from '../platform/log';
import { packJson } from '../platform/packed-json';
import { telemetryTable } from '../platform/tables';
import { editedSpells, sheetSchema, spellsOn, type Edit } from './sheet';
import type { Spell } from './spell';

export const OUTAGE_RETENTION = 400 * DAY;

/** Each ended outage rewrites its sheet, so a small one also keeps flapping lines cheap. */
const SPELLS_PER_DAY_SHEET = 1000;

/** `sheet` is a block's number. Once that is split, its hours follow it as `7h0` to `7h23`. */
const daySheets = defineEntity({
  name: 'Outages of 64 lines that ended on one day, or in one hour of a busy day',
  table: telemetryTable,
  pk: 'OUTAGES#{accountNumber}#{month}',
  sk: '{date}#{sheet}',
  schema: sheetSchema.extend({ date: z.string(), isSplit: z.boolean().optional() }),
  onlyInKey: ['date'],
  expiry: { after: '400 days', at: ({ date }) => Date.parse(date) + OUTAGE_RETENTION },
  bound: 'A day is split above 1,000 spells. An hour holds at most 120 for each of 64 lines',
});

export interface DayRef {
  accountNumber: string;
  day: number;
  block: number;
}

function dayKey(accountNumber: string, day: number) {
  const date = toIso(day).slice(0, 10);
  return { accountNumber, month: date.slice(0, 7), date };
}

/** The collector finishes these writes before it reads again, so one that never can is given up. */
function skipIfTooLarge(error: unknown, key: object): void {
  if (!(error instanceof Error) || !/item size/i.test(error.message)) throw error;
  log.error('Outages were left out of the record, as their item is full', { ...key, error });
}

async function editHours({ accountNumber, day, block }: DayRef, edits: Edit[]): Promise<void> {
  const byHour = groupBy(edits, ({ spell }) => new Date(spell.end ?? day).getUTCHours());
  for (const [hour, own] of byHour) {
    const key = { ...dayKey(accountNumber, day), sheet: `${block}h${hour}` };
    await daySheets
      .change(key, (sheet, version) => ({
        row: { date: key.date, version, spells: packJson(editedSpells(sheet, own)) },
        isRepeatable: true,
      }))
      .catch((error: unknown) => skipIfTooLarge(error, key));
  }
}

export async function editDay(ref: DayRef, edits: Edit[]): Promise<void> {
  const key = { ...dayKey(ref.accountNumber, ref.day), sheet: ref.block };
  const { date } = key;
  await daySheets.change(key, async (sheet, version) => {
    if (sheet?.isSplit) {
      await editHours(ref, edits);
      return null;
    }
    const spells = editedSpells(sheet, edits);
    if (spells.length <= SPELLS_PER_DAY_SHEET) {
      return { row: { date, version, spells: packJson(spells) }, isRepeatable: true };
    }
    // The hours are written before the day is emptied, so a reader misses nothing.
    const moves = spells.map((spell) => ({ spell, isKept: true }));
    await editHours(ref, moves);
    return { row: { date, version, spells: packJson([]), isSplit: true }, isRepeatable: true };
  });
}

export async function readDay(
  { accountNumber, day, block }: DayRef,
  { eventual = false } = {},
): Promise<Spell[]> {
  const key = dayKey(accountNumber, day);
  const sheet = await daySheets.get({ ...key, sheet: block }, { eventual });
  if (!sheet?.isSplit) return spellsOn(sheet);
  const prefix = `${key.date}#${block}h`;
  const hours = await daySheets.query(key, { between: [prefix, `${prefix}~`] });
  return hours.flatMap(spellsOn);
}

/** Every block's spells, from a day to the end of its month. */
export async function readRestOfMonth(accountNumber: string, day: number): Promise<Spell[]> {
  const key = dayKey(accountNumber, day);
  return (await daySheets.query(key, { between: [`${key.date}#`, '~'] })).flatMap(spellsOn);
}

import pMap from 'p-map';
import * as z from 'zod';
import { floorTo } from '#shared/telemetry/ranges';
import { DAY, toIso } from '#shared/time/durations';
import type { Line } from '../lines/line';
import { groupBy } from '../platform/chunks';
import { retryingStaleWrites } from '../platform/dynamo';
import { bytesSchema, packJson, unpackJson } from '../platform/packed-json';
import { IS_NEW, telemetryTable, ttlAt, type Key } from '../platform/tables';
import { blockOf } from '../telemetry/block-store';
import { isOutage, spellSchema, type Outage, type Spell, type SpellChange } from './spell';

export const OUTAGE_RETENTION = 400 * DAY;

/** The spells of 64 lines: either their open ones, or those filed under one UTC day. */
const sheetSchema = z.object({
  version: z.int(),
  spells: bytesSchema.transform((bytes) => unpackJson(bytes, z.array(spellSchema))),
});

const openPartition = (accountNumber: string) => `OUTAGES#${accountNumber}#open`;
const dateOf = (at: number) => toIso(at).slice(0, 10);

function dayKey(accountNumber: string, day: number, block: number | ''): Key {
  return {
    pk: `OUTAGES#${accountNumber}#${dateOf(day).slice(0, 7)}`,
    sk: `${dateOf(day)}#${block}`,
  };
}

function nextMonth(at: number): number {
  const date = new Date(at);
  return Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + 1);
}

/** An ended spell is filed under its last day in each month, so a month is read without later ones. */
function sheetsOf(accountNumber: string, { lineIndex, start, end }: Spell) {
  const block = blockOf(lineIndex);
  if (end === null) return [{ pk: openPartition(accountNumber), sk: String(block) }];
  const days = [];
  for (let at = Math.max(start, end - OUTAGE_RETENTION); at <= end; at = nextMonth(at)) {
    days.push(floorTo(Math.min(end, nextMonth(at) - 1), DAY));
  }
  return days.map((day) => ({
    ...dayKey(accountNumber, day, block),
    ttl: ttlAt(day + OUTAGE_RETENTION),
  }));
}

/** Repeating this with the same changes is harmless. */
export async function applyChanges(accountNumber: string, changes: SpellChange[]): Promise<void> {
  const editsOf = (spell: Spell | null, isKept: boolean) =>
    spell ? sheetsOf(accountNumber, spell).map((sheet) => ({ sheet, spell, isKept })) : [];
  const edits = changes.flatMap(({ before, after }) => [
    ...editsOf(before, false),
    ...editsOf(after, true),
  ]);
  const rewrite = (own: typeof edits) =>
    retryingStaleWrites(async () => {
      const sheet = own[0]?.sheet;
      if (!sheet) return;
      const stored = await telemetryTable.get({ pk: sheet.pk, sk: sheet.sk }, sheetSchema);
      const spells = new Map(stored?.spells.map((spell) => [spell.outageId, spell]));
      for (const { spell, isKept } of own) {
        if (isKept) spells.set(spell.outageId, spell);
        else spells.delete(spell.outageId);
      }
      const version = stored?.version ?? 0;
      await telemetryTable.put(
        { ...sheet, version: version + 1, spells: packJson([...spells.values()]) },
        { condition: `${IS_NEW} OR #version = :version`, values: { version } },
      );
    });

  // Days first, and readers take the open sheets first, so that none misses an outage as it ends.
  for (const isOpen of [false, true]) {
    const due = edits.filter(({ spell }) => (spell.end === null) === isOpen);
    const bySheet = groupBy(due, ({ sheet }) => `${sheet.pk} ${sheet.sk}`);
    await pMap(bySheet.values(), rewrite, { concurrency: 8 });
  }
}

/** Of two copies of a spell, the later in the list stands. */
function distinct(spells: Spell[]): Spell[] {
  return [...new Map(spells.map((spell) => [spell.outageId, spell])).values()];
}

export async function listOpenSpells(accountNumber: string): Promise<Spell[]> {
  const sheets = await telemetryTable.query({ pk: openPartition(accountNumber) }, sheetSchema);
  return sheets.flatMap(({ spells }) => spells);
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

async function listEndedSpells(accountNumber: string, from: number, to: number) {
  const months = await pMap(monthsOf(from, to), (day) => {
    const { pk, sk } = dayKey(accountNumber, day, '');
    return telemetryTable.query({ pk, between: [sk, '~'] }, sheetSchema);
  });
  return months.flat().flatMap(({ spells }) => spells);
}

/** At least every spell of an account that touches the span. */
export async function listSpells(accountNumber: string, from: number, to: number) {
  const open = await listOpenSpells(accountNumber);
  return distinct([...open, ...(await listEndedSpells(accountNumber, from, to))]);
}

/** The same for one block of lines, without the open ones. */
export async function listEndedInBlock(
  accountNumber: string,
  block: number,
  from: number,
  to: number,
) {
  const keys: Key[] = [];
  for (const first of monthsOf(from, to)) {
    for (let day = first; day < nextMonth(first) && day <= Date.now(); day += DAY) {
      keys.push(dayKey(accountNumber, day, block));
    }
  }
  const sheets = await pMap(keys, (key) => telemetryTable.get(key, sheetSchema), {
    concurrency: 16,
  });
  return distinct(sheets.flatMap((sheet) => sheet?.spells ?? []));
}

/** A line's open spell, and at least its ended ones that touch the span. */
export async function listLineSpells({ accountNumber, index }: Line, from: number, to: number) {
  const block = blockOf(index);
  const open = await telemetryTable.get(
    { pk: openPartition(accountNumber), sk: String(block) },
    sheetSchema,
  );
  const ended = await listEndedInBlock(accountNumber, block, from, to);
  return distinct([...(open?.spells ?? []), ...ended]).filter((spell) => spell.lineIndex === index);
}

export async function listOpenOutages(accountNumber: string): Promise<Outage[]> {
  return (await listOpenSpells(accountNumber)).filter(isOutage);
}

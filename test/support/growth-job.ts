import { randomUUID } from 'node:crypto';
import { DAY, MINUTE, toIso } from '#shared/time/durations';
import { changeLine } from '../../lambdas/lines/line-store';
import { loadFleet } from '../../lambdas/lines/read-model';
import { writeJournal } from '../../lambdas/outages/journal';
import { newSpell } from '../../lambdas/outages/spell';
import { packJson } from '../../lambdas/platform/packed-json';
import { telemetryTable } from '../../lambdas/platform/tables';

/** A day's outages in one nearly full item, and a journal that would overfill it. */
async function fillDay({ accountNumber, date, stored, waiting }) {
  const { lines } = await loadFleet();
  const spells = Array.from({ length: stored + waiting }, (_, count) => {
    const start = Date.parse(date) + 2 * MINUTE * Math.floor(count / lines.length);
    const spell = newSpell(lines[count % lines.length], 'no_service', start, null);
    // Random ids do not compress, so that fewer spells fill the item.
    return { ...spell, outageId: randomUUID(), end: start + MINUTE };
  });
  const packed = packJson(spells.slice(0, stored));
  const key = { pk: `OUTAGES#${accountNumber}#${date.slice(0, 7)}`, sk: `${date}#0` };
  await telemetryTable.put({ ...key, version: 1, spells: packed });
  const changes = spells.slice(stored).map((after) => ({ before: null, after }));
  await writeJournal(accountNumber, 0, changes);
  return packJson(spells).length;
}

/** Ended assignments on every line, which wait to be folded into their shard. */
async function addHistory({ perLine }) {
  for (const { serviceLineNumber } of (await loadFleet()).lines) {
    const assignments = Array.from({ length: perLine }, (_, count) => {
      const from = Date.now() - (perLine - count + 1) * DAY;
      const ids = { assignmentId: randomUUID(), clientId: randomUUID() };
      return { ...ids, from: toIso(from), to: toIso(from + DAY) };
    });
    await changeLine(serviceLineNumber, (line) => ({ line: { ...line, assignments }, writes: [] }));
  }
  return packJson((await loadFleet()).lines).length;
}

/** Resolves to the bytes that the result would take in one item. */
export const handler = (event) => (event.date ? fillDay(event) : addHistory(event));

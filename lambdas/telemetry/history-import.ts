import { notFound } from '#shared/api/errors';
import { isSameDevice } from '#shared/fleet/ids';
import type { HistoryImport } from '#shared/telemetry/history-import';
import { floorTo, RANGES } from '#shared/telemetry/ranges';
import { findLine } from '../lines/line-store';
import { groupBy } from '../platform/chunks';
import { cellsOf } from './cells';
import { ensureWatermarks, LEVELS, saveRollUps, type Level } from './roll-up-store';

/**
 * Writes a terminal's past as roll-ups, as if each reading had arrived on time. Importing the same
 * days again replaces them. Readings in hours that are not rolled up yet are skipped.
 */
export async function importHistory({ serviceLineNumber, terminalId, readings }: HistoryImport) {
  const line = await findLine(serviceLineNumber);
  if (!line) throw notFound('Service line');
  const slot = line.links.findLastIndex(
    (link) => link.kind === 'terminal' && isSameDevice(link.deviceId, terminalId),
  );
  if (slot < 0) throw notFound('Terminal');

  const marks = await ensureWatermarks(line.accountNumber);
  const past = readings.filter(([at]) => at < marks.hour);
  const cells = cellsOf(past.map(([at, ...values]) => ({ kind: 'terminal', slot, at, values })));
  const rollUpsOf = (level: Level, from: number) =>
    [...groupBy(cells, ({ at }) => floorTo(at, LEVELS[level].periodMs))]
      .filter(([start]) => start >= from && start < marks[level])
      .map(([start, own]) => ({ line, start, cells: own }));

  // Older hours would serve no chart and no summary.
  const hoursFrom = Math.min(
    marks.day,
    floorTo(Date.now() - RANGES['3d'].spanMs, LEVELS.hour.periodMs),
  );
  const source = `import-${slot}`;
  await Promise.all([
    saveRollUps('hour', rollUpsOf('hour', hoursFrom), source),
    saveRollUps('day', rollUpsOf('day', 0), source),
  ]);
  return { imported: cells.length, skipped: readings.length - cells.length };
}

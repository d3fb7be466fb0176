import { invalidField, notFound } from '#shared/api/errors';
import { isSameDevice } from '#shared/fleet/ids';
import type { HistoryImport } from '#shared/telemetry/history-import';
import { findLine } from '../lines/line-store';
import { findCell } from './cell';
import { addToTrack } from './track-store';

/** Adds a terminal's past cells to its line's track. Importing them again changes nothing. */
export async function importTrack({ serviceLineNumber, terminalId, cells = [] }: HistoryImport) {
  if (cells.length === 0) return;
  const line = await findLine(serviceLineNumber);
  if (!line) throw notFound('Service line');
  const slot = line.links.findLastIndex(
    (link) => link.kind === 'terminal' && isSameDevice(link.deviceId, terminalId),
  );
  if (slot < 0) throw notFound('Terminal');

  const points = cells.map(([at, id]) => {
    const cell = findCell(id);
    if (!cell) throw invalidField('cells', `${id} is not an H3 cell of resolution 5`);
    if (at > Date.now()) throw invalidField('cells', `The time of ${id} is in the future`);
    return { ...cell, slot, at };
  });
  await addToTrack(line, points);
}

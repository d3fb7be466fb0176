import type { Principal } from '#shared/access/principal';
import { FIT, fitTo, searchableText } from '#shared/api/search';
import { normaliseDeviceId, normaliseLineNumber } from '#shared/fleet/ids';
import type { Line } from '../lines/line';
import { visibleFrom } from '../lines/line-access';
import type { Fleet } from '../lines/read-model';
import { entriesFor, searchTextOf, type Entry } from '../overview/line-search';
import { StatusBoard } from '../telemetry/line-status';
import { bestOf } from './best-of';

const MAX_LINES = 8;

/** Device ids are long and random, so a shorter piece would be found in many by chance. */
const MIN_ID_LENGTH = 6;

const idTexts = new WeakMap<Line, string>();

function deviceIdsOf(line: Line): string {
  const known = idTexts.get(line);
  if (known !== undefined) return known;
  const ids = line.terminals.flatMap(({ terminalId, routers }) => [
    terminalId,
    ...routers.map(({ routerId }) => routerId),
  ]);
  const text = searchableText(ids.map(normaliseDeviceId));
  idTexts.set(line, text);
  return text;
}

export async function findLines(fleet: Fleet, caller: Principal, search: string) {
  const fitOfWords = fitTo(search);
  const deviceId = normaliseDeviceId(search);
  const fitOfId = deviceId.length >= MIN_ID_LENGTH ? fitTo(deviceId) : null;
  const number = normaliseLineNumber(search);
  const fitOf = (entry: Entry) => {
    const { line } = entry;
    if (line.serviceLineNumber === number) return FIT.wholeField;
    return fitOfWords(searchTextOf(entry)) ?? fitOfId?.(deviceIdsOf(line)) ?? null;
  };
  const found = bestOf(entriesFor(caller, fleet), MAX_LINES, fitOf);
  const board = await StatusBoard.load(found.items.map(({ line }) => line));
  const items = found.items.map(({ line, clientName }) =>
    board.describe(line, clientName, visibleFrom(caller, line)),
  );
  return { ...found, items };
}

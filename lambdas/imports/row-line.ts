import { conflict, notFound } from '#shared/api/errors';
import { normaliseDeviceId, normaliseLineNumber } from '#shared/fleet/ids';
import type { ImportRow } from '#shared/imports/contracts';
import type { Line } from '../lines/line';
import { perFleet, type Fleet } from '../lines/read-model';

const linesByKit = perFleet(({ lines }) => {
  const found = new Map<string, Line>();
  for (const line of lines) {
    const ids = line.terminals.flatMap((kit) => [kit.terminalId, kit.kitSerial, kit.dishSerial]);
    for (const id of ids) if (id) found.set(normaliseDeviceId(id), line);
  }
  return found;
});

/** The line that a row names by its number or its kit, if it names one. */
export function lineOfRow({ serviceLineNumber, kitId }: ImportRow, fleet: Fleet) {
  const number = normaliseLineNumber(serviceLineNumber);
  const named = fleet.linesByNumber.get(number);
  if (number && !named) throw notFound('Service line');
  if (!kitId) return named;
  const line = linesByKit(fleet).get(normaliseDeviceId(kitId));
  if (!line) throw conflict('This kit is on no service line. A rollout can open one for it');
  if (named && named !== line) throw conflict(`This kit is on ${line.serviceLineNumber}`);
  return line;
}

import { isSameDevice } from '#shared/fleet/ids';
import type { Kit } from '#shared/terminals/contracts';
import { storedKitOf } from '../line-commands/kits/line-terminals';
import type { Line } from '../lines/line';

type Named = Pick<Kit, 'terminalId'> & Partial<Kit>;

export function kitsOn(line: Line): Kit[] {
  return line.terminals.map(storedKitOf);
}

function namesOf(kits: Named[]): string {
  return kits.map((kit) => kit.kitSerial ?? kit.terminalId).join(', ') || 'no kit';
}

function areAmong(kits: Named[], others: Named[]): boolean {
  return kits.every((kit) => others.some((each) => isSameDevice(each.terminalId, kit.terminalId)));
}

/** Why a release must stop, if the line's kits are not those that it was asked or approved for. */
export function kitChange(pinned: Named[] | undefined, current: Named[]): string | null {
  if (!pinned || (areAmong(pinned, current) && areAmong(current, pinned))) return null;
  return `This release is for ${namesOf(pinned)}, but the line has ${namesOf(current)}. Releasing other kits takes a new request`;
}

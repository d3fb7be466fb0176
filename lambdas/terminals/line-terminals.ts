import { conflict } from '#shared/api/errors';
import type { Kit } from '#shared/terminals/contracts';
import { changeLine } from '../lines/line-store';
import { mergeLine, type Observation } from '../lines/merge-line';
import type { Write } from '../platform/dynamo';
import { announce } from '../platform/events';
import { inTurn } from '../platform/lease';
import type { StarlinkTerminal } from '../starlink/fleet-resources';

export function kitOf(terminal: StarlinkTerminal): Kit {
  return {
    terminalId: terminal.userTerminalId,
    kitSerial: terminal.kitSerialNumber,
    dishSerial: terminal.dishSerialNumber,
  };
}

/** One change of a line's terminals at a time, so that each is recorded once. */
export function holdingLine<Result>(
  serviceLineNumber: string,
  durationMs: number,
  work: () => Promise<Result>,
): Promise<Result> {
  const busy = conflict("This line's terminals are being changed. Try again in a moment.");
  return inTurn({ name: `terminals#${serviceLineNumber}`, durationMs, busy }, work);
}

/** Stores a change that Starlink has confirmed, together with its history. */
export async function saveTerminalChange(
  serviceLineNumber: string,
  change: Pick<Observation, 'terminals' | 'hasLeft'>,
  writes: Write[],
): Promise<void> {
  const { clientId } = await changeLine(serviceLineNumber, (stored) => {
    const at = Math.max(Date.now(), stored.observedAt);
    return { line: { ...mergeLine(stored, { ...change, at }), observedAt: at }, writes };
  });
  await announce(['lines', 'terminals', 'history'], { clientIds: [clientId] });
}

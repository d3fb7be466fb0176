import type { Kit } from '#shared/terminals/contracts';
import { changeLine } from '../../lines/line-store';
import { mergeLine, type Observation } from '../../lines/merge-line';
import type { Write } from '../../platform/dynamo';
import type { StarlinkTerminal } from '../../starlink/fleet-resources';

export function kitOf(terminal: StarlinkTerminal): Kit {
  return {
    terminalId: terminal.userTerminalId,
    kitSerial: terminal.kitSerialNumber,
    dishSerial: terminal.dishSerialNumber,
  };
}

/** A stored terminal without its routers and name. */
export function storedKitOf({ terminalId, kitSerial, dishSerial }: Kit): Kit {
  return { terminalId, kitSerial, dishSerial };
}

/** Stores a change that Starlink has confirmed, together with its history. */
export async function saveTerminalChange(
  serviceLineNumber: string,
  change: Pick<Observation, 'terminals' | 'hasLeft'>,
  writes: Write[],
): Promise<void> {
  await changeLine(serviceLineNumber, (stored) => {
    const at = Math.max(Date.now(), stored.observedAt);
    return { line: { ...mergeLine(stored, { ...change, at }), observedAt: at }, writes };
  });
}

import { conflict } from '#shared/api/errors';
import type { Kit } from '#shared/terminals/contracts';
import { releaseWrites } from '../line-commands/kits/held-kits';
import type { Line, Suspension } from '../lines/line';
import { changeLine } from '../lines/line-store';
import { announce } from '../platform/events';
import { findTerminal } from '../starlink/provisioning';
import type { Case } from './case-store';
import { lineAudit, problemOf, stepsOn } from './line-steps';

/**
 * Why a line's suspension must end, or null while it stands. A line with no client stays cut, as
 * its kit is still with whoever did not pay.
 */
export function reasonToRestore(line: Line, stored: Case | undefined): string | null {
  const { suspension, clientId } = line;
  if (!suspension) return null;
  if (!line.active) return 'The line is cancelled';
  if (line.protectedAs) return 'The line is protected';
  if (clientId !== null && clientId !== suspension.clientId) return 'The line has another client';
  const isOver = suspension.isRestoring || stored?.caseId !== suspension.caseId;
  return isOver ? 'The suspension has ended' : null;
}

function note({ serviceLineNumber }: Line, fields: Partial<Suspension>): Promise<Line> {
  return changeLine(serviceLineNumber, (line) => {
    const { suspension } = line;
    return suspension
      ? { line: { ...line, suspension: { ...suspension, ...fields } }, writes: [] }
      : null;
  });
}

async function giveBack(line: Line, kit: Kit, steps: ReturnType<typeof stepsOn>): Promise<void> {
  const { terminalId } = kit;
  await steps.finishRemoval(terminalId);
  const terminal = await findTerminal(steps.starlink, terminalId);
  if (!terminal) {
    if (line.terminals.length > 0) return;
    throw conflict(
      `The kit ${kit.kitSerial ?? terminalId} is not on the Starlink account. Add a terminal to the line.`,
    );
  }
  // Someone has moved it at Starlink, and taking it back would cut another site.
  const isElsewhere = ![null, line.serviceLineNumber].includes(terminal.serviceLineNumber);
  if (!isElsewhere) await steps.run({ type: 'attach', device: terminalId });
}

async function restoreService(
  line: Line,
  suspension: Suspension,
  reason: string,
  deadline: number,
) {
  const steps = stepsOn(line, { deadline, notes: `Service restored. ${reason}` });
  if (!suspension.isRestoring) await note(line, { isRestoring: true });
  for (const kit of suspension.kits) await giveBack(line, kit, steps);
  // A new client has not agreed to pay for overage.
  if (suspension.wasOptedIn && line.clientId === suspension.clientId) {
    await steps.run({ type: 'set_overage', isOptedIn: true });
  }
}

/** It can be run again from any point. A cancelled line takes no terminal, so its kits become spares. */
export async function restoreLine(line: Line, reason: string, deadline: number): Promise<void> {
  const { suspension } = line;
  if (!suspension) return;
  const problem = line.active
    ? await problemOf(() => restoreService(line, suspension, reason, deadline))
    : null;
  if (problem === null) {
    await changeLine(line.serviceLineNumber, (stored) => ({
      line: { ...stored, suspension: null },
      writes: [
        ...releaseWrites(suspension.kits),
        lineAudit(stored, 'line.suspension_ended', reason),
      ],
    }));
  } else if (problem !== suspension.problem) {
    await note(line, { problem });
  }
  await announce(['lines', 'terminals', 'alerts'], { clientIds: [line.clientId] });
}

import { conflict } from '#shared/api/errors';
import { isSameDevice } from '#shared/fleet/ids';
import { isWorkingDay } from '#shared/suspension/rules';
import { holdWrites } from '../line-commands/kits/held-kits';
import { storedKitOf } from '../line-commands/kits/line-terminals';
import type { Line } from '../lines/line';
import { changeLine, findLine } from '../lines/line-store';
import { fetchLineData } from '../starlink/line-data';
import { mayCut, readFacts } from './case-facts';
import { CASE_CHANGED, cases, caseUnchangedCheck, type Case } from './case-store';
import { lineAudit, stepsOn } from './line-steps';

const REASON = 'Suspended for non-payment';

const noLongerToCut = () => conflict('The line was protected, cancelled or reassigned meanwhile');

/** Asked just before each order, as a payment or midnight may come at any point in a cut. */
async function requireStillDue(stored: Case, serviceLineNumber: string): Promise<void> {
  const [current, line, facts] = await Promise.all([
    cases.get(stored),
    findLine(serviceLineNumber),
    readFacts(stored),
  ]);
  if (current?.caseId !== stored.caseId || facts.ending) throw conflict(CASE_CHANGED);
  if (!isWorkingDay(facts.today, facts.rules)) throw conflict('Today is not a working day');
  if (!line || !mayCut(line, stored.clientId)) throw noLongerToCut();
}

/** Stores what a restore must give back, before anything is taken away. */
function remember(serviceLineNumber: string, stored: Case, wasOptedIn: boolean): Promise<Line> {
  const { caseId, clientId } = stored;
  return changeLine(serviceLineNumber, (line) => {
    if (!mayCut(line, clientId)) throw noLongerToCut();
    const earlier = line.suspension?.kits ?? [];
    const added = line.terminals
      .filter(({ terminalId }) => !earlier.some((kit) => isSameDevice(kit.terminalId, terminalId)))
      .map(storedKitOf);
    const suspension = {
      caseId,
      clientId,
      at: line.suspension?.at ?? Date.now(),
      kits: [...earlier, ...added],
      wasOptedIn: line.suspension?.wasOptedIn ?? wasOptedIn,
      isRestoring: false,
      problem: null,
    };
    const writes = [caseUnchangedCheck(stored), ...holdWrites(serviceLineNumber, added)];
    if (!line.suspension)
      writes.push(lineAudit(line, 'line.suspended', `Approved by ${stored.approvedBy}`));
    return { line: { ...line, suspension }, writes };
  });
}

/** Opts a line out and detaches its terminals. It can be run again from any point. */
export async function cutLine(line: Line, stored: Case, deadline: number): Promise<void> {
  const { serviceLineNumber } = line;
  const beforeOrder = () => requireStillDue(stored, serviceLineNumber);
  const steps = stepsOn(line, { deadline, beforeOrder, notes: REASON });
  await beforeOrder();
  const { optInProductId } = await fetchLineData(steps.starlink, serviceLineNumber);
  const isOptedIn = optInProductId !== null;
  const { terminals } = await remember(serviceLineNumber, stored, isOptedIn);
  if (isOptedIn) await steps.run({ type: 'set_overage', isOptedIn: false });
  for (const { terminalId } of terminals) {
    await steps.run({ type: 'detach', terminalId, reason: REASON });
  }
}

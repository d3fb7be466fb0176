import type { Line } from '../../lines/line';
import { findLine } from '../../lines/line-store';
import { runInStep } from './run-in-step';
import { known, notYet, type StepRun } from './step';

/** Starlink opens a line opted in, which has no upper limit on the charge. */
export async function applyOverageChoice(run: StepRun, line: Line, isOptedIn: boolean) {
  const choice = isOptedIn ? 'Opted in to overage' : 'Opted out of overage';
  const showsChoice = ({ optInProductId }: Line) => (optInProductId !== null) === isOptedIn;
  if (!showsChoice(line)) {
    await runInStep(run, { type: 'set_overage', isOptedIn });
    if (!showsChoice(known(await findLine(line.serviceLineNumber)))) {
      throw notYet(
        `Starlink accepted the choice, but does not show the line ${choice.toLowerCase()}`,
      );
    }
  }
  return `${choice}.`;
}

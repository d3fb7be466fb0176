import { isWorkingDay, stageOf } from '#shared/suspension/rules';
import { loadFleet } from '../lines/read-model';
import { linesOfCase, readFacts, type Facts } from './case-facts';
import { approve, caseAudit, changeCase, closeCase, type Case } from './case-store';
import { cutLine } from './cut-line';
import { problemOf, SUSPENSION_ACTOR } from './line-steps';
import { tellOfSuspension, warn } from './warnings';

/** What the job gives to work that takes a while. `keepLease` pauses the job when time is short. */
export interface Pace {
  deadline: number;
  keepLease(): Promise<void>;
}

async function cut(stored: Case, pace: Pace): Promise<void> {
  const lines = linesOfCase(await loadFleet(), stored).filter((line) => line.terminals.length > 0);
  let problem: string | null = null;
  for (const line of lines) {
    await pace.keepLease();
    const failure = await problemOf(() => cutLine(line, stored, pace.deadline));
    problem ??= failure && `${line.nickname ?? line.serviceLineNumber}: ${failure}`;
  }
  const facts = await readFacts(stored);
  if (facts.ending) return;
  if (problem) {
    if (problem !== stored.problem) await changeCase(stored, { problem });
    return;
  }
  const done = { ...stored, suspendedOn: facts.today };
  if (linesOfCase(await loadFleet(), done).length > 0) await tellOfSuspension(stored, facts);
  await changeCase(stored, { suspendedOn: facts.today, problem: null });
}

/** Closes a case that is over. Its lines, if any were cut, are then restored. */
export async function closeIfOver(stored: Case, { ending }: Facts): Promise<void> {
  const hasLines = linesOfCase(await loadFleet(), stored).length > 0;
  const reason = ending ?? (hasLines ? null : 'No line is left to suspend');
  if (reason) await closeCase(stored, [caseAudit(stored, SUSPENSION_ACTOR, 'ended', { reason })]);
}

/** Takes a case as far as today allows: warning, approval if none is needed from a person, cut. */
export async function advanceCase(stored: Case, pace: Pace): Promise<void> {
  const facts = await readFacts(stored);
  if (facts.ending) return;
  const { rules, today } = facts;
  const needsMail = !stored.approvedBy && (!stored.warnedOn || stored.isWarnedByMail);
  let current = needsMail ? await warn(stored, facts) : stored;
  if (!isWorkingDay(today, rules)) return;
  if (stageOf(current, today) === 'proposed' && !rules.needsApproval) {
    current = await approve(current, linesOfCase(await loadFleet(), current), SUSPENSION_ACTOR);
  }
  if (stageOf(current, today) === 'approved') await cut(current, pace);
}

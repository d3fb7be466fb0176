import type { Ledger } from '#shared/ledger/ledger';
import type { Standing } from '#shared/ledger/standing';
import { isHeld, type Hold } from '#shared/reminders/schedule';
import { MAX_LINES_CUT } from '#shared/suspension/contracts';
import { unpaidOf, type Rules } from '#shared/suspension/rules';
import { loadLedgers } from '../ledger/all-ledgers';
import { readLedger } from '../ledger/ledger-store';
import type { Line } from '../lines/line';
import { perFleet, type Fleet } from '../lines/read-model';
import { organisationToday } from '../organisation/organisation-store';
import { groupBy } from '../platform/chunks';
import { holds, loadHolds } from '../reminders/reminder-store';
import { readRules, type Case } from './case-store';

/** What a case is judged by. */
export interface Facts {
  rules: Rules;
  today: string;
  unpaid: Standing[];
  /** Why the case is over, or null while it stands. */
  ending: string | null;
}

interface Sources {
  rules: Rules;
  today: string;
  ledger: Ledger | undefined;
  hold: Hold | null | undefined;
}

function endingOf(stored: Case, unpaid: Standing[], { rules, hold, today }: Sources) {
  if (unpaid.length === 0) return 'The invoices are settled';
  if (stored.suspendedOn) return null;
  if (!rules.isOn) return 'Suspension is turned off';
  return isHeld(hold, today) ? 'The client is exempt or has promised to pay' : null;
}

function judge(stored: Case, sources: Sources): Facts {
  const { rules, today, ledger } = sources;
  const unpaid = unpaidOf(stored, ledger?.positions ?? [], rules);
  return { rules, today, unpaid, ending: endingOf(stored, unpaid, sources) };
}

/** As they are at this moment, for one case. */
export async function readFacts(stored: Case): Promise<Facts> {
  const [rules, today, ledger, hold] = await Promise.all([
    readRules(),
    organisationToday(),
    readLedger(stored.clientId),
    holds.get(stored),
  ]);
  return judge(stored, { rules, today, ledger, hold });
}

/** Resolves to a function that gives the facts of any case, with no further read. */
export async function loadFacts(): Promise<(stored: Case) => Facts> {
  const [rules, today, ledgers, allHolds] = await Promise.all([
    readRules(),
    organisationToday(),
    loadLedgers(),
    loadHolds(),
  ]);
  return (stored) => {
    const { clientId } = stored;
    return judge(stored, {
      rules,
      today,
      ledger: ledgers.get(clientId),
      hold: allHolds.get(clientId),
    });
  };
}

const linesByClient = perFleet(({ lines }) => groupBy(lines, (line) => line.clientId));

export const suspendedLinesOf = perFleet(({ lines }) => lines.filter((line) => line.suspension));

export function linesOfClient(fleet: Fleet, clientId: string): Line[] {
  return linesByClient(fleet).get(clientId) ?? [];
}

export function mayCut(line: Line, clientId: string): boolean {
  return line.clientId === clientId && line.active && !line.protectedAs;
}

export function linesToCut(fleet: Fleet, clientId: string): Line[] {
  return linesOfClient(fleet, clientId)
    .filter((line) => mayCut(line, clientId) && line.terminals.length > 0)
    .slice(0, MAX_LINES_CUT);
}

/** The lines that a case would cut, is cutting, or has cut. */
export function linesOfCase(fleet: Fleet, stored: Case): Line[] {
  const { caseId, clientId } = stored;
  if (stored.suspendedOn) {
    return suspendedLinesOf(fleet).filter((line) => line.suspension?.caseId === caseId);
  }
  if (!stored.approvedBy) return linesToCut(fleet, clientId);
  const approved = new Set(stored.approvedLines);
  return linesOfClient(fleet, clientId).filter(
    (line) => approved.has(line.serviceLineNumber) && mayCut(line, clientId),
  );
}

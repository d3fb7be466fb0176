import { totalsByCurrency } from '#shared/money/money';
import type { SuspensionCase } from '#shared/suspension/contracts';
import { stageOf, workingDayFrom } from '#shared/suspension/rules';
import type { Line } from '../lines/line';
import { loadFleet } from '../lines/read-model';
import { loadMonthlyCosts } from '../statements/monthly-costs';
import { linesOfCase, linesOfClient, loadFacts, type Facts } from './case-facts';
import { cases, type Case } from './case-store';

export function siteOf({ serviceLineNumber, nickname }: Line) {
  return { serviceLineNumber, name: nickname ?? serviceLineNumber };
}

function cutOn({ cutFrom, suspendedOn }: Case, { today, rules }: Facts): string | null {
  if (suspendedOn || !cutFrom) return suspendedOn;
  return workingDayFrom(cutFrom > today ? cutFrom : today, rules);
}

/** The cases that still stand. One that has been paid is left out before the job closes it. */
export async function describeCases(): Promise<SuspensionCase[]> {
  const open = await cases.query({});
  if (open.length === 0) return [];
  const [fleet, factsOf] = await Promise.all([loadFleet(), loadFacts()]);
  const standing = open
    .map((stored) => ({ stored, facts: factsOf(stored), lines: linesOfCase(fleet, stored) }))
    .filter(({ facts, lines }) => !facts.ending && lines.length > 0);
  const costOf = await loadMonthlyCosts(standing.flatMap(({ lines }) => lines));
  return standing.map(({ stored, facts, lines }) => ({
    ...stored,
    clientName: fleet.clients.get(stored.clientId)?.name ?? 'Deleted client',
    stage: stageOf(stored, facts.today),
    unpaid: totalsByCurrency(
      facts.unpaid.map(({ balance, currency }) => ({ amount: balance, currency })),
    ),
    invoiceNumbers: facts.unpaid.map((invoice) => invoice.number),
    cutOn: cutOn(stored, facts),
    sites: lines.map(siteOf),
    protectedSites: linesOfClient(fleet, stored.clientId)
      .filter((line) => line.active && line.protectedAs)
      .map(siteOf),
    monthlyCost: totalsByCurrency(lines.flatMap((line) => costOf(line) ?? [])),
  }));
}

import type { SuspensionCase } from '#shared/suspension/contracts';
import { amountsText, chargesText, sitesText } from '#shared/suspension/wording';
import { describeCases } from '../suspension/describe-cases';
import { defineCondition, oncePerMoment, type Occurrence } from './condition';
import { onEachLine, openLine } from './line-condition';
import { readFleetFacts } from './line-facts';

const SITES_NAMED = 5;

const readCases = oncePerMoment(describeCases);

function occurrenceOf(
  { clientId, clientName, caseId }: SuspensionCase,
  detail: string,
): Occurrence {
  const subject = { type: 'client', id: clientId, name: clientName } as const;
  return {
    about: { subject, clientId, serviceLineNumber: null },
    rowKey: caseId,
    detail,
    since: null,
  };
}

function openCase(label: string) {
  return ({ about }: Occurrence) => ({
    label,
    to: `/billing/suspensions?${new URLSearchParams({ search: about.subject.name })}`,
  });
}

function proposalOf(each: SuspensionCase): Occurrence {
  const names = each.sites.slice(0, SITES_NAMED).map((site) => site.name);
  const more = each.sites.length > SITES_NAMED ? ' and others' : '';
  const cut = `It would cut ${sitesText(each)}: ${names.join(', ')}${more}.`;
  return {
    ...occurrenceOf(each, `${amountsText(each.unpaid)} is unpaid. ${cut} ${chargesText(each)}`),
    // Recipients need not be people who may see money.
    news: { text: `A suspension of ${sitesText(each)} is waiting for approval.` },
  };
}

export const suspensionProposed = defineCondition({
  kind: 'suspension_proposed',
  isForClients: false,
  permission: 'billing:read',
  row: { label: 'Suspension Proposed', severity: 'warn', action: openCase('Review') },
  notice: { kind: 'suspension_proposed', choice: null, noun: 'client', state: 'up for suspension' },
  read: readCases,
  find: (all) => all.filter(({ stage }) => stage === 'proposed').map(proposalOf),
});

export const suspensionStuck = defineCondition({
  kind: 'suspension_stuck',
  isForClients: false,
  permission: 'billing:read',
  row: { label: 'Suspension Held Up', severity: 'warn', action: openCase('Review') },
  read: readCases,
  find: (all) =>
    all.flatMap((each) => {
      const what =
        each.stage === 'unwarned' ? 'The customer is not warned' : 'The cut is unfinished';
      return each.problem ? [occurrenceOf(each, `${what}. ${each.problem}`)] : [];
    }),
});

export const notRestored = defineCondition({
  kind: 'not_restored',
  isForClients: false,
  row: { label: 'Not Restored', severity: 'bad', action: openLine('Review Line') },
  notice: { kind: 'not_restored', choice: null, noun: 'line', state: 'not restored' },
  read: readFleetFacts,
  find: onEachLine(({ line, about }) => {
    const problem = line.suspension?.problem;
    if (!problem) return null;
    const detail = `Its suspension has ended, and restoring it is tried every 5 minutes. ${problem}`;
    return { about, detail, since: null };
  }),
});

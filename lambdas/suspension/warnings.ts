import { randomUUID } from 'node:crypto';
import type { Standing } from '#shared/ledger/standing';
import { dateIn } from '#shared/organisation/organisation';
import { adviceText } from '#shared/reminders/payment-advice';
import { isHeld } from '#shared/reminders/schedule';
import { callsForWarning, earliestCut } from '#shared/suspension/rules';
import { mailClientOnce } from '../invoice-mail/mail-client';
import { listOverdueInvoices } from '../ledger/all-ledgers';
import { loadFleet } from '../lines/read-model';
import { organisationToday, readOrganisation } from '../organisation/organisation-store';
import { groupBy } from '../platform/chunks';
import { adviceFor } from '../reminders/payment-advice';
import { loadHolds } from '../reminders/reminder-store';
import { linesToCut, type Facts } from './case-facts';
import { caseAudit, cases, changeCase, insertCase, readRules, type Case } from './case-store';
import { SUSPENSION_ACTOR } from './line-steps';

const MAX_INVOICES = 1000;

const NOT_WARNED = { warnedOn: null, cutFrom: null, isWarnedByMail: false };

/** The clients that are late enough for a warning and have no case, each with those invoices. */
export async function findLateClients(): Promise<[string, Standing[]][]> {
  const rules = await readRules();
  if (!rules.isOn) return [];
  const today = await organisationToday();
  const [overdue, holds, fleet, open] = await Promise.all([
    listOverdueInvoices(today),
    loadHolds(),
    loadFleet(),
    cases.query({}),
  ]);
  const withCase = new Set(open.map(({ clientId }) => clientId));
  const late = overdue.filter((invoice) => callsForWarning(invoice, rules, today));
  return [...groupBy(late, (invoice) => invoice.clientId)].filter(
    ([clientId]) =>
      !withCase.has(clientId) &&
      !isHeld(holds.get(clientId), today) &&
      linesToCut(fleet, clientId).length > 0,
  );
}

export function openCase(clientId: string, invoices: Standing[]): Promise<void> {
  const opened: Case = {
    ...NOT_WARNED,
    caseId: randomUUID(),
    clientId,
    version: 1,
    invoiceIds: invoices.slice(0, MAX_INVOICES).map((invoice) => invoice.invoiceId),
    approvedBy: null,
    approvedLines: [],
    suspendedOn: null,
    problem: null,
  };
  return insertCase(opened, [caseAudit(opened, SUSPENSION_ACTOR, 'opened')]);
}

async function mail(
  stored: Case,
  unpaid: Standing[],
  message: { kind: string; subject: string; text: string },
) {
  const { caseId, clientId } = stored;
  return mailClientOnce({
    key: `suspension#${caseId}#${message.kind}`,
    clientId,
    subject: message.subject,
    text: `${message.text}\n\n${adviceText(await adviceFor(clientId, unpaid))}`,
    actor: SUSPENSION_ACTOR,
  });
}

/** Sends the warning once. Called again, it takes back a warning that has bounced since. */
export async function warn(stored: Case, { rules, today, unpaid }: Facts): Promise<Case> {
  const from = earliestCut(today, rules);
  const { status, problem, at } = await mail(stored, unpaid, {
    kind: 'warning',
    subject: `Your Starlink service may be suspended from ${from}`,
    text: `Unless what is listed below is paid, your Starlink service may be suspended from ${from}.`,
  });
  if (status !== 'sent' && status !== 'delivered') {
    const why = problem ?? 'The warning may not have reached the customer';
    const isNoted = !stored.warnedOn && stored.problem === why;
    return isNoted ? stored : changeCase(stored, { ...NOT_WARNED, problem: why });
  }
  if (stored.warnedOn) return stored;
  const warnedOn = dateIn((await readOrganisation()).timeZone, new Date(at).getTime());
  const warning = { warnedOn, cutFrom: earliestCut(warnedOn, rules), isWarnedByMail: true };
  const audit = caseAudit(stored, SUSPENSION_ACTOR, 'warned', warning);
  return changeCase(stored, { ...warning, problem: null }, [audit]);
}

export async function tellOfSuspension(stored: Case, { unpaid }: Facts): Promise<void> {
  await mail(stored, unpaid, {
    kind: 'suspended',
    subject: 'Your Starlink service is suspended',
    text: 'Your Starlink service is suspended for non-payment. It is restored once we have recorded payment of what is listed below.',
  });
}

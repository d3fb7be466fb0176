import { totalsByCurrency } from '#shared/money/money';
import type { ShownFinding } from '#shared/reconciliation/contracts';
import { FINDING_KINDS, type Finding } from '#shared/reconciliation/finding';
import { loadFleet } from '../lines/read-model';
import { groupBy } from '../platform/chunks';
import { marginOf } from './margins';
import { acceptances, readMonth } from './report-store';

/** A month's report with its acceptances. One lapses when its finding's amount changes. */
export async function viewMonth(month: string) {
  const [report, accepted, fleet] = await Promise.all([
    readMonth(month),
    acceptances.query({ month }),
    loadFleet(),
  ]);
  const byFinding = new Map(accepted.map((each) => [`${each.findingId} ${each.amount}`, each]));
  const acceptanceOf = ({ findingId, amount }: Finding) =>
    byFinding.get(`${findingId} ${amount}`) ?? null;
  const namesOf = ({ serviceLineNumber, clientId }: Finding) => ({
    nickname: fleet.linesByNumber.get(serviceLineNumber ?? '')?.nickname ?? null,
    clientName: fleet.clients.get(clientId ?? '')?.name ?? null,
  });
  const show = (finding: Finding): ShownFinding => ({
    ...finding,
    ...namesOf(finding),
    action: FINDING_KINDS[finding.kind].action,
    acceptance: acceptanceOf(finding),
  });
  return { ...report, acceptanceOf, namesOf, show };
}

type MonthView = Awaited<ReturnType<typeof viewMonth>>;

/** A credit or an undercharge is listed, and does not hide a loss elsewhere. */
function isLoss({ kind, amount }: Finding): boolean {
  return FINDING_KINDS[kind].isLoss && Number(amount) > 0;
}

export function openLossesOf({ findings, acceptanceOf }: MonthView) {
  return totalsByCurrency(findings.filter((each) => isLoss(each) && acceptanceOf(each) === null));
}

export function summarise(view: MonthView) {
  const { findings, invoices, margins, acceptanceOf } = view;
  const isOpen = (finding: Finding) => acceptanceOf(finding) === null;
  const sumOfInvoices = (field: 'subtotal' | 'matched') =>
    totalsByCurrency(invoices.map((each) => ({ amount: each[field], currency: each.currency })));
  const byKind = groupBy(findings, ({ kind }) => kind);
  return {
    lost: totalsByCurrency(findings.filter(isLoss)),
    lostOpen: openLossesOf(view),
    openCount: findings.filter(isOpen).length,
    invoiceCount: invoices.length,
    invoiced: sumOfInvoices('subtotal'),
    matched: sumOfInvoices('matched'),
    kinds: [...byKind].map(([kind, ofKind]) => ({
      kind,
      count: ofKind.length,
      amount: totalsByCurrency(ofKind.filter(({ amount }) => Number(amount) > 0)),
    })),
    margin: margins.length > 0 ? marginOf(margins) : null,
  };
}

import Big from 'big.js';
import { toAmount } from '#shared/money/money';
import type { Finding } from '#shared/reconciliation/finding';
import { groupBy } from '../platform/chunks';
import type { ExpectedCost } from '../statements/expected-costs';
import { belowCostFindings, sumMargins, type RateOf } from './cost-of-sales';
import { indexDues, type KnownLine } from './dues';
import { instalmentResult, missingFindings, strayFindings } from './findings';
import type { Invoice } from './invoice';
import { chargesOf, type Charge, type Knowledge } from './place-lines';
import { settle } from './settle-due';

/** One Starlink account's invoices of some consecutive months, and what we know of the same time. */
export interface Books {
  invoices: Invoice[];
  expected: ExpectedCost[];
  lines: ReadonlyMap<string, KnownLine>;
  planIds: string[];
  blockIds: string[];
  nameOf(cost: ExpectedCost): string;
  rateOf: RateOf;
}

/** Lines may be on products that Starlink has stopped listing. */
function knowledgeOf({ expected, lines, planIds, blockIds }: Books): Knowledge {
  const idsOf = (...kinds: ExpectedCost['kind'][]) =>
    expected.flatMap(({ kind, productId }) => (productId && kinds.includes(kind) ? productId : []));
  return {
    lines,
    planIds: new Set([...planIds, ...idsOf('plan')]),
    blockIds: new Set([...blockIds, ...idsOf('recurring_data', 'top_up')]),
    dues: indexDues(expected, lines),
  };
}

function chargesOn(invoice: Invoice, known: Knowledge): Charge[] {
  const charges = invoice.lines.flatMap((line) => chargesOf(invoice, line, known));
  return invoice.isCancelled
    ? charges.map((charge) => ({ ...charge, dueKey: undefined }))
    : charges;
}

/** For each invoice, what is matched and the findings that name it add up to its lines. */
export function reconcile(books: Books) {
  const invoices = books.invoices.toSorted((a, b) => a.day - b.day);
  const window = {
    firstDay: invoices[0]?.day ?? Infinity,
    lastDay: invoices.at(-1)?.day ?? -Infinity,
  };
  const known = knowledgeOf(books);
  const byDue = groupBy(
    invoices.flatMap((invoice) => chargesOn(invoice, known)),
    (charge) => charge.dueKey,
  );

  const matched = new Map(invoices.map((invoice) => [invoice, new Big(0)]));
  const findings: Finding[] = strayFindings(byDue.get(undefined) ?? [], known);
  const margins = sumMargins(books.rateOf);
  for (const due of known.dues.all()) {
    const settlement = settle(due, byDue.get(due.key) ?? [], window);
    const { instalments, missing } = settlement;
    margins.add(settlement);
    for (const instalment of instalments) {
      const result = instalmentResult(due, instalment);
      matched.set(instalment.invoice, result.matched.plus(matched.get(instalment.invoice) ?? 0));
      findings.push(...result.findings);
    }
    const latest = due.costs.at(-1);
    if (missing && latest) findings.push(...missingFindings(settlement, books.nameOf(latest)));
  }
  for (const costs of groupBy(books.expected, (cost) => cost.serviceLineNumber).values()) {
    findings.push(...belowCostFindings(costs, books.rateOf));
  }

  return {
    matched: new Map(
      [...matched].map(([{ invoiceId, currency }, sum]) => [invoiceId, toAmount(sum, currency)]),
    ),
    findings,
    margins: margins.rows(),
  };
}

import { createHash } from 'node:crypto';
import type Big from 'big.js';
import { formatMoney, sumOf, toAmount } from '#shared/money/money';
import type { Finding } from '#shared/reconciliation/finding';
import { dateOf, monthAt } from '#shared/statements/calendar';
import { DAY } from '#shared/time/durations';
import { groupBy } from '../platform/chunks';
import type { Due } from './dues';
import { explainStray, type Charge, type Knowledge } from './place-lines';
import type { Instalment, Settlement } from './settle-due';

const CHARGES_QUOTED = 3;

export const monthOfDay = (day: number) => monthAt(day * DAY);

/** `subject` says what it is about, so that its id, and so its acceptance, outlasts each sync. */
export function finding(
  subject: unknown[],
  fields: Omit<Finding, 'findingId' | 'amount'> & { amount: Big },
): Finding {
  const identity = JSON.stringify([fields.kind, fields.invoiceId, ...subject]);
  const findingId = createHash('sha256').update(identity).digest('hex').slice(0, 20);
  return { ...fields, findingId, amount: toAmount(fields.amount, fields.currency) };
}

export function daysOf(cycle: Due['cycle']) {
  return { firstDay: dateOf(cycle.start), lastDay: dateOf(cycle.end - 1) };
}

function quote(charges: Charge[]): string {
  const quoted = charges.slice(0, CHARGES_QUOTED).map(({ line, invoice, serviceLineNumber }) => {
    const price = formatMoney(String(line.unitPrice ?? line.amount), invoice.currency);
    const sharers = line.serviceLineNumbers.length;
    const shared = sharers > 1 && serviceLineNumber ? ` shared by ${sharers} lines` : '';
    return `${Number(line.quantity.toFixed(3))} × ${price}${shared}`;
  });
  const others = charges.length - quoted.length;
  return `Invoiced ${[...quoted, ...(others > 0 ? [`${others} more`] : [])].join(', ')}.`;
}

/** Charges for which nothing was due. Those that are alike make one finding. */
export function strayFindings(charges: Charge[], known: Knowledge): Finding[] {
  const groups = groupBy(charges, ({ invoice, line, serviceLineNumber }) =>
    JSON.stringify(
      invoice.isCancelled
        ? [invoice.invoiceId]
        : [invoice.invoiceId, serviceLineNumber, line.productId, line.description, line.from],
    ),
  );
  return [...groups].flatMap(([key, alike]) => {
    const [first] = alike;
    const amount = sumOf(alike.map((charge) => charge.amount));
    if (!first || amount.eq(0)) return [];
    const { invoice, line, serviceLineNumber } = first;
    const { kind, reason } = explainStray(first, known);
    const charged = {
      serviceLineNumber,
      product: line.description,
      firstDay: line.from === null ? null : dateOf(Math.floor(line.from / DAY)),
      lastDay: line.to === null ? null : dateOf(Math.ceil(line.to / DAY) - 1),
      evidence: `${quote(alike)} ${reason}`,
    };
    const whole = { serviceLineNumber: null, firstDay: null, lastDay: null, evidence: reason };
    return finding([key], {
      ...(invoice.isCancelled ? { ...whole, product: 'The whole invoice' } : charged),
      kind,
      month: monthOfDay(invoice.day),
      invoiceId: invoice.invoiceId,
      clientId: null,
      amount,
      currency: invoice.currency,
    });
  });
}

function about(due: Due) {
  const { serviceLineNumber, currency, costs, cycle } = due;
  const holders = costs.flatMap(({ parts }) => parts.flatMap((part) => part.clientId ?? []));
  const clientId = serviceLineNumber === null ? null : (holders.at(-1) ?? null);
  return { serviceLineNumber, clientId, currency, ...daysOf(cycle) };
}

function onInvoice(due: Due, { invoice, charges }: Instalment) {
  const product = charges.at(-1)?.line.description ?? due.item;
  return { ...about(due), product, month: monthOfDay(invoice.day), invoiceId: invoice.invoiceId };
}

function differenceFinding(due: Due, instalment: Instalment): Finding[] {
  const { charges, matched, difference, hasOtherPrice } = instalment;
  if (difference.eq(0)) return [];
  const money = (amount: string) => formatMoney(amount, due.currency);
  const prices = new Set(due.costs.flatMap(({ unitCost }) => unitCost?.amount ?? []));
  const each = prices.size > 0 ? `, at ${[...prices].map(money).join(' and ')} each` : '';
  const expected = matched.eq(0)
    ? 'Nothing more was due for this cycle.'
    : `Expected ${money(matched.toFixed())}${each}.`;
  return [
    finding([due.key], {
      ...onInvoice(due, instalment),
      kind: hasOtherPrice ? 'price' : 'quantity',
      amount: difference,
      evidence: `${quote(charges)} ${expected}`,
    }),
  ];
}

/** The part of a correct charge that is for days on which no client had the line. */
function noClientFindings(due: Due, instalment: Instalment): Finding[] {
  if (due.total.eq(0)) return [];
  const byLine = groupBy(due.costs, (cost) => cost.serviceLineNumber);
  return [...byLine].flatMap(([serviceLineNumber, costs]) => {
    const parts = costs.flatMap((cost) => cost.parts);
    const unassigned = sumOf(parts.map((part) => (part.clientId ? 0 : (part.cost ?? 0))));
    if (unassigned.eq(0)) return [];
    const when = parts.some((part) => part.clientId) ? 'for part of' : 'in';
    const found = finding([due.key, serviceLineNumber], {
      ...onInvoice(due, instalment),
      kind: 'no_client',
      serviceLineNumber,
      clientId: null,
      amount: instalment.matched.times(unassigned).div(due.total),
      evidence: `${quote(instalment.charges)} The line had no client ${when} this cycle.`,
    });
    return Number(found.amount) === 0 ? [] : found;
  });
}

/** `matched` and the findings' amounts add up to the instalment's charges. */
export function instalmentResult(due: Due, instalment: Instalment) {
  const unassigned = noClientFindings(due, instalment);
  return {
    matched: instalment.matched.minus(sumOf(unassigned.map(({ amount }) => amount))),
    findings: [...differenceFinding(due, instalment), ...unassigned],
  };
}

export function missingFindings(
  { due, missing, instalments }: Settlement,
  product: string,
): Finding[] {
  if (!missing) return [];
  const invoiced = sumOf(instalments.map(({ matched }) => matched));
  const money = (amount: Big) => formatMoney(amount.toFixed(), due.currency);
  const expected = money(invoiced.plus(missing.amount));
  const found = finding([due.key], {
    ...about(due),
    kind: 'not_invoiced',
    month: monthOfDay(missing.day),
    invoiceId: null,
    product,
    amount: missing.amount,
    evidence: `Expected ${expected} by ${dateOf(missing.day)}. Invoiced ${money(invoiced)}.`,
  });
  return [found];
}

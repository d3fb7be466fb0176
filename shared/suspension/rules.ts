import Big from 'big.js';
import * as z from 'zod';
import { lesserOf, type Position } from '#shared/ledger/allocate';
import type { Standing } from '#shared/ledger/standing';
import { toAmount } from '#shared/money/money';
import { daysLate } from '#shared/reminders/schedule';
import { dateOf, dateSchema, dayOf } from '#shared/statements/calendar';

function wholeNumber(min: number, max: number) {
  const message = `Enter a whole number from ${min} to ${max}`;
  return z.int(message).min(min, message).max(max, message);
}

export const rulesSchema = z.object({
  isOn: z.boolean(),
  warnAfterDays: wholeNumber(1, 365).describe('Days overdue at which the customer is warned'),
  graceDays: wholeNumber(1, 90).describe('Days from the warning to the earliest cut'),
  tolerancePercent: wholeNumber(0, 50).describe('How much of an invoice may stay unpaid'),
  needsApproval: z.boolean(),
  holidays: z.array(dateSchema).max(200, 'List at most 200 holidays'),
});
export type Rules = z.infer<typeof rulesSchema>;

export const DEFAULT_RULES: Rules = {
  isOn: false,
  warnAfterDays: 21,
  graceDays: 7,
  tolerancePercent: 2,
  needsApproval: true,
  holidays: [],
};

const SUNDAY = 0;
const SATURDAY = 6;

export function isWorkingDay(date: string, { holidays }: Rules): boolean {
  return ![SATURDAY, SUNDAY].includes(new Date(date).getUTCDay()) && !holidays.includes(date);
}

export function workingDayFrom(date: string, rules: Rules): string {
  return isWorkingDay(date, rules) ? date : workingDayFrom(dateOf(dayOf(date) + 1), rules);
}

export function earliestCut(warnedOn: string, rules: Rules): string {
  return workingDayFrom(dateOf(dayOf(warnedOn) + rules.graceDays), rules);
}

/** A small remainder, such as a bank's fee, takes no site offline. */
export function isUnpaid({ balance, total }: Standing, { tolerancePercent }: Rules): boolean {
  const tolerated = new Big(total).times(tolerancePercent).div(100);
  return new Big(balance).gt(0) && tolerated.lt(balance);
}

export function callsForWarning(invoice: Standing, rules: Rules, today: string): boolean {
  return isUnpaid(invoice, rules) && daysLate(invoice, today) >= rules.warnAfterDays;
}

export const stageSchema = z.enum(['unwarned', 'warned', 'proposed', 'approved', 'suspended']);
export type Stage = z.infer<typeof stageSchema>;

/** How far a client's case has come. */
export const progressSchema = z.object({
  /** Those that the warning names. Paying them ends the case. */
  invoiceIds: z.array(z.string()),
  /** The day that the warning gave. Null until the customer has been warned. */
  cutFrom: z.string().nullable(),
  approvedBy: z.string().nullable(),
  suspendedOn: z.string().nullable(),
});
type Progress = z.infer<typeof progressSchema>;

export function stageOf({ cutFrom, approvedBy, suspendedOn }: Progress, today: string): Stage {
  if (suspendedOn) return 'suspended';
  if (approvedBy) return 'approved';
  if (!cutFrom) return 'unwarned';
  return cutFrom <= today ? 'proposed' : 'warned';
}

type Account = Pick<Position, 'credit' | 'invoices'>;

/** Money that names no invoice passes a written-off one by, and waits as credit. It counts here. */
function withWriteOffs({ credit, invoices }: Account): Standing[] {
  let unused = new Big(credit);
  return invoices.map((invoice) => {
    const covered = lesserOf(unused, new Big(invoice.writtenOff));
    unused = unused.minus(covered);
    const owed = new Big(invoice.balance).plus(invoice.writtenOff).minus(covered);
    return { ...invoice, balance: toAmount(owed, invoice.currency) };
  });
}

/** A write-off calls off a cut, but is not a payment, so it brings no service back. */
export function unpaidOf(progress: Progress, accounts: Account[], rules: Rules): Standing[] {
  const isWarnedOf = ({ invoiceId }: Standing) => progress.invoiceIds.includes(invoiceId);
  return accounts
    .map(({ credit, invoices }) => ({ credit, invoices: invoices.filter(isWarnedOf) }))
    .flatMap((account) => (progress.suspendedOn ? withWriteOffs(account) : account.invoices))
    .filter((invoice) => isUnpaid(invoice, rules));
}

import * as z from 'zod';
import { acceptanceSchema, findingSchema } from '#shared/reconciliation/finding';
import { HOUR, toIso } from '#shared/time/durations';
import { Cache } from '../platform/cache';
import { defineEntity } from '../platform/entity';
import { readLargeValue, saveLargeValue } from '../platform/large-value';
import { marginRowSchema } from './cost-of-sales';

const reportSchema = z.object({
  invoices: z.array(
    z.object({
      invoiceId: z.string(),
      currency: z.string(),
      subtotal: z.string(),
      matched: z.string(),
    }),
  ),
  findings: z.array(findingSchema),
  margins: z.array(marginRowSchema),
});
export type Report = z.infer<typeof reportSchema>;

const reports = defineEntity({
  name: "Reconciliation of an account's month",
  pk: 'RECONCILIATIONS',
  sk: '{month}#{accountNumber}',
  schema: z.object({
    month: z.string(),
    accountNumber: z.string(),
    edition: z.string(),
    reconciledAt: z.string(),
  }),
  bound: 'A time and an id. Its findings and margins are a large value',
});

export const acceptances = defineEntity({
  name: 'Acceptance of a finding',
  pk: 'FINDINGS_ACCEPTED#{month}',
  sk: '{findingId}',
  schema: acceptanceSchema.extend({ findingId: z.string(), amount: z.string() }),
  bound: 'A note of at most 500 characters',
});

interface ReportKey {
  month: string;
  accountNumber: string;
}

const nameOf = ({ month, accountNumber }: ReportKey) => `RECONCILIATION#${month}#${accountNumber}`;

/** Oldest first. */
export function listReports(month?: string) {
  return reports.query(month ? { month } : {});
}

export async function saveReport(key: ReportKey, report: Report): Promise<void> {
  const before = await reports.get(key);
  const edition = await saveLargeValue(nameOf(key), report, before?.edition);
  await reports.put({ ...key, edition, reconciledAt: toIso(Date.now()) });
}

const lastRead = new Cache<Report>(HOUR);

/** Every account's report of a month as one, with the largest finding first. */
export async function readMonth(month: string): Promise<Report> {
  const stored = await listReports(month);
  const load = async () => {
    const all = await Promise.all(
      stored.map((each) => readLargeValue(nameOf(each), each.edition, reportSchema)),
    );
    const size = ({ amount }: { amount: string }) => Math.abs(Number(amount));
    return {
      invoices: all.flatMap((report) => report.invoices),
      findings: all.flatMap((report) => report.findings).sort((a, b) => size(b) - size(a)),
      margins: all.flatMap((report) => report.margins),
    };
  };
  // One month is kept, as each can hold tens of thousands of findings.
  return lastRead.get('month', load, [month, ...stored.map((each) => each.edition)].join());
}
